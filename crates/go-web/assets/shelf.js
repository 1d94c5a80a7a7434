// The person's games, files and reviews, in the browser's own database.

import { Stored } from "./client.js";

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {"played" | "games" | "problems"} kind a game played here, or a dropped file
 * @property {string} title
 * @property {number} updated
 * @property {string} [sgf] a played game's record
 * @property {string | null} [words] its engine's own reason for the last move
 * @property {string[] | null} [dead] the marks that the person has not proposed yet
 * @property {boolean} [teaches]
 * @property {boolean} [isBlank] nothing of the person's is in it yet
 * @property {boolean} [isBorrowed] it began in the middle of another game
 * @property {string} [detail]
 * @property {boolean} [isFinished]
 * @property {{rank: string, isWon: boolean, at: number} | null} [outcome] of a game that says how strong the person is
 * @property {number} [count] a file's games or problems
 * @property {number} [index] the one that was last open
 * @property {number} [move] and the place in its review
 * @property {Record<number, "solved" | "tried">} [progress]
 */

const STORE = "shelf";
const channel = new BroadcastChannel("deiri.shelf.1");

/** @type {Promise<IDBDatabase | null>} */
const database = new Promise((resolve) => {
  const request = indexedDB.open("deiri", 1);
  request.addEventListener("upgradeneeded", () => request.result.createObjectStore(STORE));
  request.addEventListener("success", () => resolve(request.result));
  request.addEventListener("error", () => resolve(null));
}).catch(() => null);

/** @type {Map<string, any>} what the browser would not keep, which lasts as long as the page */
const unkept = new Map();

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} use
 * @returns {Promise<{value: any} | null>} null if the browser refused
 */
async function transact(mode, use) {
  const opened = await database;
  return new Promise((resolve) => {
    if (!opened) return resolve(null);
    const transaction = opened.transaction(STORE, mode);
    const request = use(transaction.objectStore(STORE));
    transaction.addEventListener("complete", () => resolve({ value: request.result }));
    transaction.addEventListener("abort", () => resolve(null));
  }).catch(() => null);
}

/** @param {string} prefix */
const below = (prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

/**
 * @param {string} key such as `entry/ID`, `file/ID` or `review/ID/INDEX`
 * @returns {Promise<any>}
 */
export const read = async (key) =>
  unkept.get(key) ?? (await transact("readonly", (it) => it.get(key)))?.value;

/**
 * @param {string} key
 * @param {(old: any) => any} change
 * @returns {Promise<boolean>} whether it was kept
 */
export async function write(key, change) {
  const done = await transact("readwrite", (store) => {
    const request = store.get(key);
    request.addEventListener("success", () => store.put(change(unkept.get(key) ?? request.result), key));
    return request;
  });
  if (done) unkept.delete(key);
  else unkept.set(key, change(await read(key)));
  return Boolean(done);
}

/**
 * @param {string} id
 * @returns {Promise<Entry | undefined>}
 */
export const entry = (id) => read(`entry/${id}`);

/** @returns {Promise<Entry[]>} the latest first */
export async function entries() {
  /** @type {Entry[]} */
  const kept = (await transact("readonly", (store) => store.getAll(below("entry/"))))?.value ?? [];
  const others = [...unkept].filter(([key]) => key.startsWith("entry/")).map(([, value]) => value);
  return [...others, ...kept.filter(({ id }) => !unkept.has(`entry/${id}`))].toSorted(
    (a, b) => b.updated - a.updated,
  );
}

/**
 * Changes some fields of an entry, or makes it, and tells the other tabs.
 * @param {string} id
 * @param {Partial<Entry> | ((old: Partial<Entry>) => Partial<Entry>)} fields
 */
export async function update(id, fields) {
  const isKept = await write(`entry/${id}`, (old = {}) => ({
    id,
    updated: Date.now(),
    ...old,
    ...(typeof fields === "function" ? fields(old) : fields),
  }));
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel has none
  channel.postMessage(id);
  return isKept;
}

/**
 * The entry, with its file and its reviews.
 * @param {string} id
 */
export async function remove(id) {
  for (const key of [`entry/${id}`, `file/${id}`]) unkept.delete(key);
  await transact("readwrite", (store) => {
    store.delete(below(`review/${id}/`));
    store.delete(`file/${id}`);
    return store.delete(`entry/${id}`);
  });
}

/** @param {(id: string) => void} listener hears of changes by other tabs */
export const onChange = (listener) => channel.addEventListener("message", ({ data }) => listener(data));

/** @param {string} id */
export const hasReview = async (id) =>
  (await transact("readonly", (it) => it.count(below(`review/${id}/`))))?.value > 0;

/**
 * The bytes of a dropped file, or a played game's record.
 * @param {Entry} kept
 */
export const contents = async (kept) => new Blob([kept.sgf ?? (await read(`file/${kept.id}`))]);

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** Which entry a page has open: this tab's own, or else the last that any tab had. */
export class Bookmark {
  /** @type {Stored<string>[]} */
  #places;

  /** @param {string} page */
  constructor(page) {
    const key = `deiri.open.${page}.1`;
    this.#places = [new Stored(key, "sessionStorage"), new Stored(key)];
  }

  async entry() {
    const id = this.#places[0].read() ?? this.#places[1].read();
    return id ? entry(id) : undefined;
  }

  /** @param {string} id */
  set(id) {
    for (const place of this.#places) place.write(id);
  }
}

/** @type {Stored<{sgf: string, thought: {reason: string} | null, dead?: string[]}>} the first release's one game */
const savedGame = new Stored("deiri.game.1");

/**
 * Moves that game onto the shelf.
 * @returns {Promise<string | null>} its id, if there was one
 */
export async function adoptSavedGame() {
  const [saved, id] = [savedGame.read(), newId()];
  if (!saved) return null;
  const isKept = await update(id, { kind: "played", title: "Saved game", sgf: saved.sgf, dead: saved.dead });
  if (isKept) savedGame.write(null);
  return id;
}
