import { Field, Notice } from "../../shared/controls.js";
import { useTitle } from "../../shared/hooks.js";
import { html } from "../../shared/view.js";
import { Frame } from "../frame.js";
import { Form, useForm } from "../kit/forms.js";
import { write } from "../kit/service.js";

/** It is shown `again` to someone who was signed in on this very page. */
export function SignIn({ again }) {
  useTitle("Sign in");
  const form = useForm({ key: "" }, async ({ key }) => {
    await write("POST", "/api/session", { key: key?.split("key=").at(-1) });
    history.replaceState(null, "", location.pathname + location.hash);
  });
  return html`
    <${Frame}>
      <div class="card stack narrow">
        <h1>Sign in</h1>
        ${
          new URLSearchParams(location.search).has("signin") &&
          html`<${Notice} tone="warning">
            That link did not work. It may be incomplete, or have been revoked or replaced.
          <//>`
        }
        ${
          again &&
          html`<${Notice} tone="warning">
            You are signed out, so nothing more is saved from this device. If you did not sign out
            yourself, your link was revoked or has run out.
          <//>`
        }
        <p>
          Open the link that Clinchboard printed, or the invitation that your director gave you. You
          can also paste it here.
        </p>
        <${Form} form=${form} action="Sign in">
          <${Field}
            label="Sign-in link or key"
            type="password"
            required
            autofocus
            ...${form.field("key")}
          />
        <//>
        <p class="soft small">
          Lost the link? On its own computer, start Clinchboard again from the Start menu or
          with${" "}
          <code>clinchboard start</code>. On a server, <code>clinchboard link</code> prints a new
          one.
        </p>
        <p class="soft small"><a href="/watch">Follow the prizes as a spectator</a></p>
      </div>
    <//>
  `;
}
