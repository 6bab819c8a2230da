// The view library, in one import. Values in an html`` template are always text, never markup.

import htm from "../vendor/htm/htm.js";
import { h } from "../vendor/preact/preact.js";

export { Fragment, createContext, render } from "../vendor/preact/preact.js";
export * from "../vendor/preact/hooks.js";

export const html = htm.bind(h);

/** A class attribute from those of the names that are not false or absent. */
export const classes = (...names) => names.filter(Boolean).join(" ");
