// Passing on the link to a player.

import { Button, Field, Notice } from "../shared/controls.js";
import { html, useLayoutEffect, useRef, useState } from "../shared/view.js";

/** The page's own address, unless that is loopback, which would name the other person's device. */
function linkTo(hash, { spectator_url, reachable, published_display_url }) {
  // A published copy opens on any network.
  if (published_display_url) return new URL(hash, spectator_url).href;
  const loopback = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return new URL(hash, loopback && reachable ? spectator_url : location.origin + location.pathname)
    .href;
}

function CopyLink({ url, onClose }) {
  const [copied, setCopied] = useState(null);
  const form = useRef(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    form.current.elements.link.focus();
    return () => opener.focus();
  }, []);
  // The clipboard API, like the share sheet, is absent on the plain HTTP of a hall's network.
  function copy(event) {
    event.preventDefault();
    event.target.elements.link.select();
    setCopied(document.execCommand("copy"));
  }
  return html`
    <div
      class="copy-link card"
      role="dialog"
      aria-label="Share this player"
      onKeyDown=${({ key }) => key === "Escape" && onClose()}
    >
      <form ref=${form} class="stack" onSubmit=${copy}>
        <div class="row spread">
          <h4>Share this player</h4>
          <${Button} kind="quiet small" icon="close" aria-label="Close" onClick=${onClose} />
        </div>
        <${Field} label="Link" name="link" readonly value=${url} />
        <${Button} kind="primary" type="submit">Copy the link<//>
        <div role="status">
          ${copied === true && html`<${Notice} tone="good">Copied.<//>`}
          ${copied === false && html`<${Notice}>Select the link above and copy it.<//>`}
        </div>
      </form>
    </div>
  `;
}

export function Share({ hash, tournament }) {
  const [copying, setCopying] = useState(false);
  const url = linkTo(hash, tournament);
  async function share() {
    try {
      // optional: without it, the link is offered to copy
      await navigator.share({ title: document.title, url });
    } catch (error) {
      if (error.name !== "AbortError") setCopying(true);
    }
  }
  return html`
    <${Button} icon="share" kind="no-print" onClick=${share}>Share<//>
    ${copying && html`<${CopyLink} url=${url} onClose=${() => setCopying(false)} />`}
  `;
}
