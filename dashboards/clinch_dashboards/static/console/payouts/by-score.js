// The awards that many players get: how many have gone, and handing over the rest at once.

import { Trophy } from "../../shared/awards.js";
import { Button } from "../../shared/controls.js";
import { count } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { neededRange } from "../awards/needed.js";
import { FormDialog, useDialogForm } from "../kit/forms.js";
import { openDialog } from "../kit/overlays.js";
import { write } from "../kit/service.js";

function HandOverAll({ section, version, award: { name, due } }) {
  const form = useDialogForm({}, () =>
    write("POST", `${section.api}/handovers/all`, { trophy: name, version }),
  );
  return html`
    <${FormDialog} title="Hand over ${name} to all?" form=${form} action="Record them all">
      <p>
        This records it for the ${count(due, "player")} who can collect it now, as after a ceremony.
        Each entry can be voided by itself.
      </p>
    <//>
  `;
}

export const ByScore = ({ section, sheet: { by_score: awards, version } }) =>
  awards.length > 0 &&
  html`
    <ul class="lines plain" aria-label="Awards by score">
      ${awards.map(
        (award) => html`
          <li key=${award.name}>
            <div>
              <${Trophy} name=${award.name} />
              <p class="soft small">
                ${`${neededRange(award)} needed · ${award.handed_over} handed over · ${award.due} due now`}
              </p>
            </div>
            ${
              award.due > 1 &&
              html`<${Button}
                kind="small"
                aria-label="Hand over ${award.name} to all"
                onClick=${() => openDialog(HandOverAll, { section, version, award })}
              >
                Hand over all…
              <//>`
            }
          </li>
        `,
      )}
    </ul>
  `;
