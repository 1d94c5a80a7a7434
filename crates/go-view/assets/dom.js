// Building the page. Text only ever becomes a text node, so it can never be markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 * @returns {E}
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @returns {E}
 */
export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function html(tag, attributes = {}, ...children) {
  return fill(assign(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {SVGElementTagNameMap[T]}
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(assign(element, attributes), ...children);
}

/**
 * @param {Child} label
 * @param {() => void} onClick
 * @param {Attributes} attributes
 */
export function button(label, onClick, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * A button that shows a filled path on a 16 by 16 grid.
 * @param {string} name
 * @param {string} path
 * @param {() => void} onClick
 */
export function iconButton(name, path, onClick) {
  const icon = svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: path }));
  return button(icon, onClick, { class: "icon", "aria-label": name, title: name });
}

/**
 * Whether a key press is free for a shortcut of the page.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  const inField = event.target instanceof Element && event.target.closest("input, select, dialog");
  return !inField && !event.ctrlKey && !event.metaKey && !event.altKey && !event.defaultPrevented;
}

const THEME_KEY = "deiri.theme.1";

/** The switch between light and dark, which starts as the system or the last visit has it. */
export function themeButton() {
  const root = document.documentElement;
  try {
    root.dataset.theme = localStorage.getItem(THEME_KEY) ?? "";
  } catch {
    // Without storage the choice lasts as long as the page.
  }
  const halfDisc = "M8 1a7 7 0 100 14A7 7 0 008 1zm0 1.5v11a5.5 5.5 0 010-11z";
  return iconButton("Light or dark", halfDisc, () => {
    const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : prefersDark;
    root.dataset.theme = isDark ? "light" : "dark";
    try {
      localStorage.setItem(THEME_KEY, root.dataset.theme);
    } catch {
      // As above.
    }
  });
}
