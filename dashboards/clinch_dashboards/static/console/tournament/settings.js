import { Button, Check, Field } from "../../shared/controls.js";
import { html } from "../../shared/view.js";
import { Form, useForm } from "../kit/forms.js";
import { toast } from "../kit/overlays.js";
import { Panel } from "../kit/parts.js";
import { Loaded, useRead, write } from "../kit/service.js";
import { EverySectionsStart } from "./clinch-start.js";

function Details({ tournament, archived }) {
  const form = useForm({ name: tournament.name, archived }, async (body) => {
    await write("PATCH", tournament.api, body);
    toast("The tournament is saved.");
  });
  return html`
    <${Form} form=${form} action="Save">
      <${Field} label="Tournament name" required ...${form.field("name")} />
      <${Check}
        label="Archived: leave it out of the public list of tournaments"
        ...${form.check("archived")}
      />
    <//>
  `;
}

export function TournamentSettings({ tournament }) {
  const source = useRead("/api/tournaments");
  return html`
    <h1>Tournament settings</h1>
    <div class="columns">
      <${Panel} title="Details">
        <${Loaded} source=${source}>
          ${({ tournaments }) =>
            html`<${Details}
              tournament=${tournament}
              archived=${tournaments.find(({ id }) => id === tournament.id).archived}
            />`}
        <//>
      <//>
      <${Panel} title="Every section"><${EverySectionsStart} tournament=${tournament} /><//>
      <${Panel} title="Take it with you">
        <p class="soft small">
          Every section with its history and payments, in one file that another Clinchboard can
          open. Invitations stay here.
        </p>
        <${Button} icon="download" download href="${tournament.api}/archive">
          Export the tournament
        <//>
      <//>
    </div>
  `;
}
