// What stands in place of the console while the service restores a backup, and after it has quit.

import { get } from "../../shared/api.js";
import { Empty, Notice, Progress } from "../../shared/controls.js";
import { useTitle } from "../../shared/hooks.js";
import { html, useEffect, useState } from "../../shared/view.js";
import { Frame } from "../frame.js";
import { toast } from "../kit/overlays.js";
import { readAgain } from "../kit/service.js";
import { createStore } from "../kit/store.js";
import { go, HOME } from "../routes.js";
import { COMPUTER } from "./state.js";

const ASK_EVERY = 1_000;
const TOO_LONG = 60_000;

/** Null, `{quit: true}` or `{restore: ID}`. */
export const away = createStore(null);

function tell({ restored }, id) {
  if (restored?.id !== id) toast("Clinchboard was stopped. Check what it now holds.", "danger");
  else if (restored.problem) toast(`The restore failed. ${restored.problem}`, "danger");
  else toast("The backup is restored. What it replaced is kept, under This computer.");
}

function Restoring({ id }) {
  useTitle("Restoring");
  useEffect(() => {
    let timer;
    async function look() {
      let computer;
      try {
        ({ computer } = await get(COMPUTER));
      } catch (problem) {
        // Signed out, if the keys could not be read from what was replaced.
        if (!problem.passing) computer = null;
      }
      if (computer === undefined || computer?.stopping) {
        timer = setTimeout(look, ASK_EVERY);
        return;
      }
      if (computer) tell(computer, id);
      go(HOME);
      away.set(null);
      readAgain();
    }
    look();
    return () => clearTimeout(timer);
  }, [id]);
  const [late, setLate] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLate(true), TOO_LONG);
    return () => clearTimeout(timer);
  }, []);
  return html`
    <h1>Restoring the backup</h1>
    <${Progress} label="Clinchboard will be back in a moment…" />
    ${late && html`<${Notice} tone="warning">If it does not come back, start Clinchboard again.<//>`}
  `;
}

function Stopped() {
  useTitle("Stopped");
  return html`<${Empty} icon="check" title="Clinchboard has quit"> You can close this tab. <//>`;
}

export const Away = ({ restore }) => html`
  <${Frame}>
    <div class="stack narrow">
      ${restore ? html`<${Restoring} id=${restore} />` : html`<${Stopped} />`}
    </div>
  <//>
`;
