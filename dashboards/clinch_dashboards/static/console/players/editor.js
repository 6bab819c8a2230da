// Adding a player, or changing one.

import { Button, Check, Field } from "../../shared/controls.js";
import { gradeName } from "../../shared/format.js";
import { html, useState } from "../../shared/view.js";
import { Amount, Confirm, FormDialog, Whole, changedFrom, useForm } from "../kit/forms.js";
import { closeDialog, openDialog } from "../kit/overlays.js";
import { write } from "../kit/service.js";

const TEXTS = [
  "name",
  "rating",
  "age",
  "limit",
  "prize_score",
  "score",
  "pairing_number",
  "member_id",
  "contact",
];

const valuesOf = (player = {}) => ({
  ...Object.fromEntries(TEXTS.map((field) => [field, player[field] ?? ""])),
  grade: gradeName(player.grade) ?? "",
  tags: (player.tags ?? []).join(", "),
  withdrawn: player.withdrawn ?? false,
  ineligible: player.ineligible ?? false,
});

function bodyOf(saved, values) {
  const body = changedFrom(saved, values);
  if ("tags" in body) body.tags = (body.tags ?? "").split(",").filter((tag) => tag.trim());
  if ("score" in body) body.score ??= "0";
  return body;
}

const remove = (section, player) =>
  openDialog(Confirm, {
    title: `Remove ${player.name}?`,
    text: "This is for someone entered by mistake. Mark a player who has left as withdrawn.",
    action: "Remove",
    onConfirm: () => write("DELETE", `${section.api}/players/${player.id}`),
  });

/** Without a `player` it adds one after another, until it is closed. */
export function PlayerEditor({ section, player }) {
  const saved = valuesOf(player);
  const [added, setAdded] = useState(null);
  const form = useForm(saved, async (values) => {
    if (player) {
      await write("PATCH", `${section.api}/players/${player.id}`, bodyOf(saved, values));
      return closeDialog();
    }
    await write("POST", `${section.api}/players`, bodyOf(saved, values));
    form.set(saved);
    setAdded(values.name);
    return document.querySelector("dialog input")?.focus();
  });
  const others = player
    ? html`<${Button} kind="quiet" icon="remove" onClick=${() => remove(section, player)}>
        Remove…
      <//>`
    : html`<${Button} kind="quiet" onClick=${closeDialog}>Done <//>
        <span class="soft small" role="status">${added && `${added} is added.`}</span>`;
  return html`
    <${FormDialog}
      wide
      title=${player?.name ?? "Add players"}
      form=${form}
      action=${player ? "Save" : "Add"}
      others=${others}
    >
      <div class="fields wide">
        <${Field} label="Name" required ...${form.field("name")} />
        <${Whole}
          label="Rating"
          placeholder="Unrated"
          hint="From before the event."
          ...${form.field("rating")}
        />
        <${Amount}
          label="Points so far"
          placeholder="0"
          hint="Only from rounds whose games are not here."
          ...${form.field("score")}
        />
        <${Whole} label="Age" ...${form.field("age")} />
        <${Field} label="Grade" placeholder="K, 1, 2…" ...${form.field("grade")} />
        <${Field} label="Tags" placeholder="women, senior, club" ...${form.field("tags")} />
        <${Amount}
          label="Prize limit"
          placeholder="None"
          hint="The most that they may win."
          ...${form.field("limit")}
        />
        <${Amount}
          label="Prize score"
          placeholder="Their game score"
          hint="A final score for prizes alone (rule 22C5)."
          ...${form.field("prize_score")}
        />
        <${Field} label="Contact" hint="Only directors see it." ...${form.field("contact")} />
        <${Whole} label="Pairing number" ...${form.field("pairing_number")} />
        <${Field} label="Federation id" ...${form.field("member_id")} />
      </div>
      <div>
        <${Check} label="Withdrawn" ...${form.check("withdrawn")} />
        <${Check}
          label="Ineligible for prizes, such as a house player"
          ...${form.check("ineligible")}
        />
      </div>
    <//>
  `;
}
