// An invitation that was opened where a director is signed in already.

import { Button } from "../../shared/controls.js";
import { useTitle } from "../../shared/hooks.js";
import { html } from "../../shared/view.js";
import { Frame } from "../frame.js";
import { Action } from "../kit/forms.js";
import { write } from "../kit/service.js";
import { HOME } from "../routes.js";

// Back must not lead to the key.
const leave = () => location.replace(HOME);

export function Invitation({ session, invitation }) {
  useTitle("Invitation");
  async function use() {
    await write("POST", "/api/session", { key: invitation });
    // Afresh, or the pages of whoever was signed in would ask for what is no longer theirs.
    history.replaceState(null, "", HOME);
    location.reload();
  }
  return html`
    <${Frame}>
      <div class="card stack narrow">
        <h1>Use this invitation here?</h1>
        <p>
          This browser is signed in as <strong>${session.name}</strong>. The invitation would take
          the place of that, and to come back you would need your own sign-in link.
        </p>
        <p class="soft small">
          It works on the invited person’s own device either way. To try it, use a private window.
        </p>
        <div class="row">
          <${Button} kind="primary" onClick=${leave}>Stay signed in<//>
          <${Action} work=${use}>Use the invitation<//>
        </div>
      </div>
    <//>
  `;
}
