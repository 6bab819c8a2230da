// What stands above the page: one dialog, and one passing message.

import { Button, Notice } from "../../shared/controls.js";
import { html } from "../../shared/view.js";
import { createStore } from "./store.js";

const TOAST_LASTS = 8_000;

const dialog = createStore(null);
const message = createStore(null);

/** A dialog keeps the `props` that it opened with: what was decided on does not shift meanwhile. */
export const openDialog = (component, props) =>
  dialog.set(html`<${component} key=${Symbol()} ...${props} />`);

export const closeDialog = () => dialog.set(null);

addEventListener("hashchange", closeDialog);

/** Says what has just happened. Bad news stays until it is dismissed. */
export function toast(content, tone = "good") {
  const shown = { content, tone };
  message.set(shown);
  if (tone !== "danger")
    setTimeout(() => message.get() === shown && message.set(null), TOAST_LASTS);
}

export function Overlays() {
  const shown = message.use();
  return html`
    ${dialog.use()}
    <div class="toast no-print" role="status">
      ${
        shown &&
        html`<${Notice} tone=${shown.tone}>
          <span>${shown.content}</span>
          <${Button}
            kind="quiet small"
            icon="close"
            aria-label="Dismiss"
            onClick=${() => message.set(null)}
          />
        <//>`
      }
    </div>
  `;
}
