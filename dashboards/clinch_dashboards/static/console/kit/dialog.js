// The console's dialog. The public pages have none, as iPhones lack it before iOS 15.4.

import { Button } from "../../shared/controls.js";
import { classes, html, useId, useLayoutEffect, useRef } from "../../shared/view.js";

/** Modal for as long as it is rendered. Escape and its close button call `onClose`. */
export function Dialog({ title, onClose, wide, children }) {
  const dialog = useRef(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element.showModal();
    element.querySelector("[autofocus], input, select, textarea")?.focus();
    // Closing, unlike removal, gives the focus back to where it came from.
    return () => element.close();
  }, []);
  return html`
    <dialog
      ref=${dialog}
      class=${classes("dialog", wide && "wide")}
      aria-labelledby=${id}
      onClose=${() => dialog.current && onClose()}
    >
      <div class="stack">
        <header class="row spread">
          <h2 id=${id}>${title}</h2>
          <${Button} kind="quiet small" icon="close" aria-label="Close" onClick=${onClose} />
        </header>
        ${children}
      </div>
    </dialog>
  `;
}
