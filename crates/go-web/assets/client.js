// Talking to the server, and keeping things in the browser.

import { html } from "./dom.js";
import { capital } from "./go.js";

/** The server is away or busy, so the call is worth repeating. */
class Unreachable extends Error {}

/** The server refuses more, and a browser may not hear that while it is still sending. */
export const LARGEST_FILE = 4 << 20;

/**
 * Makes a call. Its answer is the last line of the response, after any reports of progress.
 * Aborting closes the connection, which stops the server's search.
 * @template T
 * @param {string} name
 * @param {Blob | object} body
 * @param {AbortSignal} [signal]
 * @param {(news: any) => void} [onProgress]
 * @returns {Promise<T>}
 */
export async function call(name, body, signal, onProgress) {
  let [pending, answer, isBusy] = ["", "", false];
  try {
    const sent = body instanceof Blob ? body : JSON.stringify(body);
    const response = await fetch(`api/${name}`, { method: "POST", body: sent, signal });
    isBusy = response.status === 503;
    const write = (/** @type {string} */ text) => {
      const lines = (pending + text).split("\n");
      pending = lines.pop() ?? "";
      for (const line of lines) {
        if (line.startsWith('{"progress"')) onProgress?.(JSON.parse(line).progress);
        else answer = line;
      }
    };
    await response.body?.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write }));
  } catch {
    signal?.throwIfAborted();
    throw new Unreachable("the server does not answer; is deiri serve running?");
  }
  signal?.throwIfAborted();
  const value = JSON.parse(pending || answer || '{"error": "the server gave no answer"}');
  if (value.error) throw isBusy ? new Unreachable(value.error) : new Error(value.error);
  return value;
}

/** @param {string} text in the server's style, without a capital or a full stop */
export const sentence = (text) => capital(text) + (/[.?]$/.test(text) ? "" : ".");

/** @param {unknown} error */
export const complaint = (error) => sentence(error instanceof Error ? error.message : String(error));

const RETRY_MILLISECONDS = 2000;

/** The calls about one position, which all end when it is gone. */
export class Calls {
  /** @type {unknown} why the last one failed */
  problem = null;
  #requests = new AbortController();
  /** @type {Set<string>} */
  #waiting = new Set();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {string} name */
  has(name) {
    return this.#waiting.has(name);
  }

  /**
   * Makes a call, unless it is already under way. One that the page `needs` is repeated until
   * the server is back.
   * @param {string} name
   * @param {object} body
   * @param {(answer: any) => void} take
   */
  async ask(name, body, take, needs = true) {
    const [{ signal }, waiting] = [this.#requests, this.#waiting];
    if (waiting.has(name)) return;
    waiting.add(name);
    try {
      const answer = await call(name, body, signal).finally(() => waiting.delete(name));
      this.problem = null;
      take(answer);
      this.#onChange();
    } catch (error) {
      if (signal.aborted) return;
      if (needs && error instanceof Unreachable) {
        setTimeout(() => signal.aborted || this.ask(name, body, take), RETRY_MILLISECONDS);
      }
      this.fail(error);
    }
  }

  /** @param {unknown} error or null, once all is well again */
  fail(error) {
    this.problem = error;
    this.#onChange();
  }

  abandon() {
    this.#requests.abort();
    [this.#requests, this.#waiting, this.problem] = [new AbortController(), new Set(), null];
  }
}

/**
 * A value that outlasts the page, where the browser allows it.
 * @template T
 */
export class Stored {
  #area;

  /**
   * @param {string} key with the version of the value's format
   * @param {"localStorage" | "sessionStorage"} area
   */
  constructor(key, area = "localStorage") {
    this.key = key;
    this.#area = area;
  }

  /** @returns {T | null} */
  read() {
    try {
      return JSON.parse(window[this.#area].getItem(this.key) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {T | null} value
   * @returns {boolean} whether it was kept
   */
  write(value) {
    try {
      window[this.#area].setItem(this.key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}

/**
 * @param {string} name
 * @param {string | Blob} text
 */
export function download(name, text) {
  const type = name.endsWith(".html") ? "text/html" : "application/x-go-sgf";
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
