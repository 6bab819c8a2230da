// The owner's first page: start a tournament, or go back to one.

import { Button, Field, Progress } from "../../shared/controls.js";
import { clock } from "../../shared/format.js";
import { useTitle } from "../../shared/hooks.js";
import { html } from "../../shared/view.js";
import { useComputer } from "../computer/state.js";
import { Frame } from "../frame.js";
import { Form, useForm } from "../kit/forms.js";
import { toast } from "../kit/overlays.js";
import { More, Panel, Prompt, Tag } from "../kit/parts.js";
import { Loaded, useRead, useTask, write } from "../kit/service.js";
import { COMPUTER_LINK, go, tournamentLink } from "../routes.js";
import { ClinchStart } from "../tournament/clinch-start.js";

const STEPS = [
  ["Name the tournament", "It heads the display and the reports."],
  ["Bring in the players", "Drop the file from your pairing program, or paste a crosstable."],
  ["Set the prizes", "Paste the announcement, or type the amounts."],
  ["Open the display", "Each prize appears as soon as it is clinched."],
];

const Steps = () => html`
  <ol class="steps plain">
    ${STEPS.map(
      ([step, how]) =>
        html`<li><strong>${step}</strong><span class="soft small">${how}</span></li>`,
    )}
  </ol>
`;

/** Those of one name are told apart by their public address. */
const Earlier = ({ tournaments }) => html`
  <${Panel} title="Your tournaments">
    <ul class="lines plain">
      ${tournaments.map(
        ({ id, name, archived, created_at }) => html`
          <li key=${id}>
            <a href=${tournamentLink(id)}><strong>${name}</strong></a>
            ${archived && html`<${Tag}>Archived<//>`}
            ${
              tournaments.some((other) => other.id !== id && other.name === name) &&
              html`<${Tag}>/watch/${id}<//>`
            }
            <span class="soft small">${clock(created_at)}</span>
          </li>
        `,
      )}
    </ul>
  <//>
`;

function Arrival() {
  const { run, busy, problem } = useTask();
  const chosen = ({ target }) =>
    run(async () => {
      const body = new FormData();
      body.append("file", target.files[0]);
      target.value = "";
      const { id, name, copy } = await write("POST", "/api/archives?name_copy=true", body);
      toast(copy ? `It was already here, so ${name} is a separate copy.` : `${name} is imported.`);
      go(tournamentLink(id));
    });
  return html`
    <${More} title="Import a tournament that Clinchboard exported">
      <${Field}
        label="Exported tournament"
        type="file"
        disabled=${busy}
        error=${problem?.message}
        onChange=${chosen}
      />
      ${busy && html`<${Progress} label="Importing…" />`}
    <//>
  `;
}

export function Tournaments({ session }) {
  useTitle("Tournaments");
  const source = useRead("/api/tournaments");
  const here = useComputer().data?.computer;
  const form = useForm({ name: "", clinch_limit: "10" }, async (body) => {
    go(tournamentLink((await write("POST", "/api/tournaments", body)).id));
  });
  const toComputer = (kind) =>
    html`<${Button} kind=${kind} href=${COMPUTER_LINK}>This computer<//>`;
  return html`
    <${Frame} session=${session} tools=${here && toComputer("small on-masthead")}>
      <div class="stack narrow">
        ${here?.loss && html`<${Prompt} actions=${toComputer("small")}>${here.loss}<//>`}
        <${Loaded} source=${source}>
          ${({ tournaments }) => html`
            <h1>${tournaments.length > 0 ? "Tournaments" : "Four steps to a live prize board"}</h1>
            ${
              tournaments.length > 0
                ? html`<${Earlier} tournaments=${tournaments} />`
                : html`<${Steps} />`
            }
            <${Panel} title="New tournament">
              <${Form} form=${form} action="Create tournament">
                <${Field} label="Tournament name" required autofocus ...${form.field("name")} />
                <${ClinchStart} ...${form.field("clinch_limit")} />
              <//>
            <//>
            <${Arrival} />
          `}
        <//>
      </div>
    <//>
  `;
}
