import { Button, Field } from "../../shared/controls.js";
import { html, useRef, useState } from "../../shared/view.js";

/** Text with a button that copies it; other properties go to its Field. */
export function Copyable({ text, ...field }) {
  const holder = useRef(null);
  const [copied, setCopied] = useState(null);
  // navigator.clipboard is absent on the plain HTTP of a hall's network; this works everywhere.
  function copy() {
    holder.current.querySelector("input, textarea").select();
    if (document.execCommand("copy")) setCopied(text);
  }
  return html`
    <div class="copyable" ref=${holder}>
      <${Field} readonly value=${text} ...${field} />
      <${Button} disabled=${!text} icon=${copied === text ? "check" : "copy"} onClick=${copy}>
        ${copied === text ? "Copied" : "Copy"}
      <//>
    </div>
  `;
}
