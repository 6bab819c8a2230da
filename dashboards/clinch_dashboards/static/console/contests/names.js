// Teams' names: those that may be one team's are offered for merging, and any can be changed.

import { Button, Field, useShowMore } from "../../shared/controls.js";
import { count } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { FormDialog, useDialogForm } from "../kit/forms.js";
import { openDialog, toast } from "../kit/overlays.js";
import { Prompt } from "../kit/parts.js";
import { useRead, write } from "../kit/service.js";
import { withStorage } from "../kit/storage.js";
import { createStore } from "../kit/store.js";

/** Gives everyone in the teams `names` the one name that is typed. */
export function RenameTeams({ tournament, by, names }) {
  const form = useDialogForm({ name: names[0] }, async ({ name }) => {
    const { changed } = await write("POST", `${tournament.api}/teams/rename`, { by, names, name });
    toast(`${count(changed, "player")} moved to ${name}.`);
  });
  const merging = names.length > 1;
  return html`
    <${FormDialog}
      title=${merging ? `Merge ${names.join(" and ")}` : `Rename ${names[0]}`}
      form=${form}
      action=${merging ? "Merge" : "Rename"}
    >
      <${Field}
        label="Name"
        required
        hint="In every section. The name of another ${by} merges with it."
        ...${form.field("name")}
      />
    <//>
  `;
}

// Saying no changes nothing in the tournament, so it is this browser that remembers.
const KEPT = "different-teams";
const different = createStore(withStorage((storage) => JSON.parse(storage.getItem(KEPT))) ?? []);

function keepApart(key) {
  different.set([...different.get(), key]);
  withStorage((storage) => storage.setItem(KEPT, JSON.stringify(different.get())));
}

/** Of teams of the kind `by`, or of every kind. */
export function SimilarNames({ tournament, by: wanted }) {
  const { data } = useRead(`${tournament.api}/teams/similar`, tournament.stamp);
  const answered = different.use();
  const offers = (data?.similar ?? [])
    .map(({ by, teams }) => ({ by, teams, names: teams.map(({ name }) => name) }))
    .map((offer) => ({
      ...offer,
      key: JSON.stringify([tournament.id, offer.by, [...offer.names].sort()]),
    }))
    .filter(({ by, key }) => by === (wanted ?? by) && !answered.includes(key));
  const [shown, more] = useShowMore(offers, 3, "similar");
  const offer = ({ by, teams, names, key }) => html`
    <${Prompt}
      key=${key}
      actions=${html`
        <${Button} kind="small" onClick=${() => openDialog(RenameTeams, { tournament, by, names })}
          >Merge…<//
        >
        <${Button} kind="small" onClick=${() => keepApart(key)}>They are different<//>
      `}
    >
      <strong>One ${by} or two? </strong>
      ${teams.map(({ name, players }) => `${name} (${count(players, "player")})`).join(" and ")}
    <//>
  `;
  return (
    offers.length > 0 && html`<div class="stack tight no-print">${shown.map(offer)}${more}</div>`
  );
}
