// What surrounds every page of the console.

import { Brand, Button, ThemeSwitch } from "../shared/controls.js";
import { classes, html } from "../shared/view.js";
import { Confirm } from "./kit/forms.js";
import { openDialog } from "./kit/overlays.js";
import { write } from "./kit/service.js";
import { Unsaved } from "./results/unsaved.js";
import { HOME } from "./routes.js";

const signOut = (session) =>
  openDialog(Confirm, {
    title: "Sign out?",
    text: `You are signed in as ${session.name}. To come back you will need a sign-in link.`,
    action: "Sign out",
    onConfirm: () => write("DELETE", "/api/session"),
  });

/** `tools` go in the masthead, and `navigation` beside the page. */
export const Frame = ({ session, title, tools, navigation, children }) => html`
  <header class="masthead console-head no-print">
    <a class="home" href=${HOME} aria-label="Clinchboard: home"><${Brand} /></a>
    <p class="event-name">${title}</p>
    ${tools}
    <${ThemeSwitch} />
    ${
      session &&
      html`<${Button}
        kind="quiet"
        icon="leave"
        aria-label="Sign out"
        title="Sign out"
        onClick=${() => signOut(session)}
      />`
    }
  </header>
  <div class=${classes("console", navigation && "navigated")}>
    ${navigation}
    <main class="stack"><${Unsaved} />${children}</main>
  </div>
`;
