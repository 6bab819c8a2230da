// The view library, in one import. Values in an html`` template are always text, never markup.

import htm from "../vendor/htm/htm.js";
import { h, render as draw } from "../vendor/preact/preact.js";

export { Fragment, createContext } from "../vendor/preact/preact.js";
export * from "../vendor/preact/hooks.js";

/** Leaves the page to too-old.js where that has something to say. */
export function render(view, parent) {
  if (!document.documentElement.hasAttribute("data-too-old")) draw(view, parent);
}

export const html = htm.bind(h);

/** A class attribute from those of the names that are not false or absent. */
export const classes = (...names) => names.filter(Boolean).join(" ");
