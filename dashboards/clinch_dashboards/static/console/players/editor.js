// Adding a player, or changing one.

import { Button, Check, Field } from "../../shared/controls.js";
import { gradeName } from "../../shared/format.js";
import { html, useEffect, useRef, useState } from "../../shared/view.js";
import {
  Action,
  Amount,
  Confirm,
  FormDialog,
  Whole,
  changedFrom,
  typed,
  useForm,
} from "../kit/forms.js";
import { closeDialog, openDialog } from "../kit/overlays.js";
import { More, Prompt } from "../kit/parts.js";
import { ask, write } from "../kit/service.js";
import { playerLabel } from "./choosing.js";
import { EntryWeight, keepApart } from "./reentry.js";
import { tagsIn } from "./tags.js";
import { TeamField, kindsFor, useTeamNames } from "./teams.js";

const RARE = ["born", "adjustment", "entry_weight"];
const TEXTS = [
  ...RARE,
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

// A form is flat, and a kind of team may be any word.
const teamField = (by) => `teams.${by}`;

const valuesOf = (player = {}, kinds) => ({
  ...Object.fromEntries(kinds.map((by) => [teamField(by), player.teams?.[by] ?? ""])),
  ...Object.fromEntries(TEXTS.map((field) => [field, player[field] ?? ""])),
  grade: gradeName(player.grade) ?? "",
  tags: (player.tags ?? []).join(", "),
  withdrawn: player.withdrawn ?? false,
  ineligible: player.ineligible ?? false,
});

function bodyOf(saved, values, kinds) {
  const body = changedFrom(saved, values);
  if (kinds.some((by) => teamField(by) in body))
    body.teams = Object.fromEntries(kinds.map((by) => [by, values[teamField(by)]]));
  kinds.forEach((by) => delete body[teamField(by)]);
  if ("tags" in body) body.tags = tagsIn(body.tags);
  if ("score" in body) body.score ??= "0";
  return body;
}

const remove = (section, player) =>
  openDialog(Confirm, {
    title: `Remove ${player.name}?`,
    text: "This is for someone entered by mistake. Mark a player who has left as withdrawn. To merge two rows of one person, tick both in the list.",
    action: "Remove",
    onConfirm: () => write("DELETE", `${section.api}/players/${player.id}`),
  });

/** The form is longer than a phone's screen, so this brings itself into view. */
function Doubts({ warnings, actions }) {
  const element = useRef(null);
  useEffect(() => {
    element.current.scrollIntoView({ block: "center" });
  }, []);
  return html`<div ref=${element}><${Prompt} actions=${actions}>${warnings.join(" ")}<//></div>`;
}

function Replaced({ section, player }) {
  async function apart() {
    await keepApart(section, player.id);
    closeDialog();
  }
  return html`
    <${Prompt}
      tone="info"
      actions=${html`<${Action} kind="small" work=${apart}>Different people<//>`}
    >
      This row wins nothing: the player has re-entered as ${playerLabel(player.live)}.
    <//>
  `;
}

/** Without a `player` it adds one after another, until it is closed. */
export function PlayerEditor({ section, player }) {
  const kinds = kindsFor(section.whole, player ? [player] : []);
  const names = useTeamNames(section.whole);
  const saved = valuesOf(player, kinds);
  const [added, setAdded] = useState(null);
  // The service's warnings about what was typed. Sending the very same again overrules them.
  const [checked, setChecked] = useState({});
  const isChecked = (values) => checked.values === JSON.stringify(values);
  async function add(body, query = "") {
    await write("POST", `${section.api}/players${query}`, body);
    setChecked({});
    form.set(saved);
    setAdded(body.name);
    document.querySelector("dialog input")?.focus();
  }
  const form = useForm(saved, async (values) => {
    const body = bodyOf(saved, values, kinds);
    if (!isChecked(values)) {
      const which = player ? `?player=${player.id}` : "";
      const { warnings, twin } = await ask(`${section.api}/players/preview${which}`, body);
      setAdded(null);
      setChecked({ values: JSON.stringify(values), warnings, twin, body });
      if (warnings.length > 0) return null;
    }
    if (player) {
      await write("PATCH", `${section.api}/players/${player.id}`, body);
      return closeDialog();
    }
    return add(body);
  });
  const warnings = isChecked(typed(form.values)) ? checked.warnings : [];
  const { twin, body } = checked;
  const twinAnswers = twin !== undefined && [
    html`<${Action} kind="small" work=${() => add(body, `?replaces=${twin}`)}
      >Add as a re-entry<//
    >`,
    html`<${Action} kind="small" work=${() => add({ ...body, separate: true })}
      >Add as someone else<//
    >`,
  ];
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
      action=${(player ? "Save" : "Add") + (warnings.length > 0 ? " anyway" : "")}
      others=${others}
    >
      ${player?.live && html`<${Replaced} section=${section} player=${player} />`}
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
      <${More} title="Teams" open=${section.whole.contests.length > 0 || Boolean(player?.teams)}>
        <div class="fields wide">
          ${kinds.map((by) => html`<${TeamField} key=${by} by=${by} names=${names} ...${form.field(teamField(by))} />`)}
        </div>
      <//>
      <${More}
        title="Date of birth, adjustment and part entries"
        open=${RARE.some((name) => saved[name])}
      >
        <div class="fields wide">
          <${Field}
            label="Date of birth"
            placeholder="2014-03-09"
            hint="Or the year. Only directors see it."
            ...${form.field("born")}
          />
          <${Field}
            label="Arbiter’s adjustment"
            placeholder="0"
            hint="Points added or taken away, such as -0.5."
            ...${form.field("adjustment")}
          />
          <${EntryWeight} ...${form.field("entry_weight")} />
        </div>
      <//>
      ${warnings.length > 0 && html`<${Doubts} warnings=${warnings} actions=${twinAnswers} />`}
    <//>
  `;
}
