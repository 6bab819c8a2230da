import { Button, Check, Field } from "../../shared/controls.js";
import { html } from "../../shared/view.js";
import { Confirm, Form, Select, Whole, changedFrom, useForm } from "../kit/forms.js";
import { openDialog, toast } from "../kit/overlays.js";
import { More, Panel } from "../kit/parts.js";
import { write } from "../kit/service.js";
import { go, tournamentLink } from "../routes.js";
import { saveNamed } from "../tournament/namesakes.js";
import { PublicView } from "./public-view.js";
import { WithFile } from "./reading.js";

const SYSTEMS = {
  swiss: "Swiss",
  round_robin: "Round robin or quad",
  team: "Team",
  ladder: "Ladder",
};

export const AutoLockField = (field) =>
  html`<${Whole}
    label="Lock by itself after (minutes)"
    placeholder="Never"
    hint="Counted from the last result or correction. It waits while the report has notes."
    ...${field}
  />`;

function Details({ section, file, stored }) {
  const saved = {
    name: file.name,
    rounds: file.rounds,
    system: stored.system,
    fully_paired: file.fully_paired,
    games_per_round: file.games_per_round ?? 1,
    clinch_limit: stored.clinch_limit,
    chances: file.rules?.chances ?? "off",
    auto_lock_minutes: stored.auto_lock_minutes,
  };
  const form = useForm(saved, (values) => {
    const changes = changedFrom(saved, values);
    const naming = { tournament: section.whole, name: changes.name, own: section.id };
    return saveNamed(naming, async () => {
      await write("PATCH", section.api, changes);
      toast("The settings are saved.");
    });
  });
  return html`
    <${Form} form=${form} action="Save settings">
      <fieldset class="stack" disabled=${section.locked}>
        <div class="fields wide">
          <${Field} label="Section name" required ...${form.field("name")} />
          <${Whole} label="Number of rounds" ...${form.field("rounds")} />
          <${Select} label="System" options=${SYSTEMS} ...${form.field("system")} />
          <${Field}
            label="Clinch limit"
            required
            hint="The most open games, or “all”."
            ...${form.field("clinch_limit")}
          />
        </div>
        <${Check}
          label="Nobody else will be paired: the games and scores here are all there will be"
          ...${form.check("fully_paired")}
        />
      </fieldset>
      <${AutoLockField} ...${form.field("auto_lock_minutes")} />
      <${More} title="Chances" open=${saved.chances !== "off"}>
        <${Select}
          label="Estimate each contender’s chance"
          disabled=${section.locked}
          hint="Shown to you, and to a public that sees everything. Teams need it on in all their sections."
          options=${{ off: "No", rating: "From the ratings", even: "With every result as likely" }}
          ...${form.field("chances")}
        />
      <//>
      <${More} title="Double rounds" open=${saved.games_per_round === 2}>
        <${Select}
          label="Games a round"
          disabled=${section.locked}
          hint="With two, each board gets a second game with the colours changed. Byes keep their points."
          options=${{ 1: "One", 2: "Two, as in blitz" }}
          ...${form.field("games_per_round")}
        />
      <//>
    <//>
  `;
}

const remove = (section) =>
  openDialog(Confirm, {
    title: `Delete ${section.name}?`,
    text: "Its players, results and prizes leave every screen. This cannot be undone.",
    action: "Delete the section",
    async onConfirm() {
      await write("DELETE", section.api);
      go(tournamentLink(section.tournament));
    },
  });

export const Settings = ({ section }) => html`
  <div class="columns">
    <${Panel} title="Section">
      <${WithFile} section=${section}>
        ${(file, stored) => html`<${Details} section=${section} file=${file} stored=${stored} />`}
      <//>
    <//>
    <div class="stack">
      <${Panel} title="Public view">
        <${PublicView}
          section=${section}
          label="The display and spectators see"
          hint="They never see limits, ages, contacts, payments or your notes."
        />
      <//>
      <${Panel} title="Section file">
        <p class="soft small">
          The players, games, prizes and rulings in one file, which imports again whole.
        </p>
        <div class="row">
          <${Button} kind="small" icon="download" download href="${section.api}/file">Download<//>
          <${Button}
            kind="danger small"
            disabled=${section.locked}
            onClick=${() => remove(section)}
          >
            Delete section…
          <//>
        </div>
      <//>
    </div>
  </div>
`;
