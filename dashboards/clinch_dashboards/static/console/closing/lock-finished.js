// Locking every finished section and contest in one step, on the awards that are shown here.

import { Button, Notice } from "../../shared/controls.js";
import { count, namesOf } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { CHECK_AWARDS } from "../awards/table.js";
import { Form, Modal, leaveDialog, useForm } from "../kit/forms.js";
import { closeDialog, openDialog } from "../kit/overlays.js";
import { write } from "../kit/service.js";
import { SureAwards } from "./sure-awards.js";

export const isReady = ({ state, obstacle }) => state !== "locked" && !obstacle;

const Left = ({ title, left }) =>
  left.length > 0 &&
  html`<${Notice} tone="warning">
    <strong>${title}</strong>
    <ul class="bullets">
      ${left.map(({ id, name, text }) => html`<li key=${id}>${name}: ${text}</li>`)}
    </ul>
  <//>`;

const Outcome = ({ locked, left }) => html`
  <${Modal} title=${left.length > 0 ? "Not everything is locked" : "Everything is locked"}>
    ${locked.length > 0 && html`<${Notice} tone="good">Locked ${namesOf(locked)}.<//>`}
    <${Left} title="Left unlocked" left=${left} />
    <p><${Button} kind="primary" onClick=${closeDialog}>Done<//></p>
  <//>
`;

export function LockFinished({ tournament, sections }) {
  const ready = sections.filter(isReady);
  const versions = Object.fromEntries(ready.map(({ id, version }) => [id, version]));
  const form = useForm({}, async () =>
    openDialog(Outcome, await write("POST", `${tournament.api}/lock`, { versions })),
  );
  const left = sections.filter((each) => each.obstacle).map((x) => ({ ...x, ...x.obstacle }));
  return html`
    <${Modal}
      title="Review the awards of ${count(ready.length, "section or contest", "sections and contests")}"
      wide
    >
      <${Form} form=${form} action="Lock these awards" others=${leaveDialog("Not yet")}>
        <${Left} title="These will be left unlocked" left=${left} />
        ${ready.map(
          (section) => html`
            <section key=${section.id} class="stack tight">
              <h3>${section.name}</h3>
              <${SureAwards} section=${section} />
            </section>
          `,
        )}
        <p>${CHECK_AWARDS} One whose awards change before you press the button is left unlocked.</p>
      <//>
    <//>
  `;
}
