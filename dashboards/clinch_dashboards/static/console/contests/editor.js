// Adding contests, and changing or removing one.

import { Button, Check, Field } from "../../shared/controls.js";
import { count, ordinal } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { Confirm, FormDialog, Select, Whole, useDialogForm } from "../kit/forms.js";
import { Order } from "../kit/order.js";
import { openDialog, toast } from "../kit/overlays.js";
import { More } from "../kit/parts.js";
import { KindField, USUAL_KINDS } from "../players/teams.js";
import { go, tournamentLink } from "../routes.js";
import { changeContest, changeContests } from "./reading.js";

const US_CHESS = ["modified_median", "solkoff", "sonneborn_berger", "cumulative"];
// The others compare players with each other, and so cannot be summed over a team.
const SUMMED = {
  modified_median: "Modified Median",
  solkoff: "Solkoff",
  median: "Median",
  cumulative: "Cumulative",
  opposition_cumulative: "Opposition Cumulative",
  sonneborn_berger: "Sonneborn-Berger",
  kashdan: "Kashdan",
  most_blacks: "Most Blacks",
  opposition_rating: "Opposition rating",
};
const MOST_TROPHIES = 100;

const trophiesFor = (places) =>
  Array.from(
    { length: Math.min(places, MOST_TROPHIES) },
    (_, index) => `${ordinal(index + 1)} place trophy`,
  );

const SCHOOLS = { name: "Schools", by: "school", least: 2, trophies: trophiesFor(3) };

/** Each with its label, and how its form starts. */
const KINDS = {
  scholastic: ["US Chess scholastic: best 4 in each section", { ...SCHOOLS, best: 4, each: true }],
  grade: ["US Chess grade or blitz: best 3 in each section", { ...SCHOOLS, best: 3, each: true }],
  clubs: ["Clubs, across sections", { ...SCHOOLS, name: "Clubs", by: "club", best: 4 }],
  doubles: [
    "Mixed doubles",
    { name: "Mixed doubles", by: "doubles", best: 2, least: 2, mixed: true },
  ],
};

const valuesOf = (contest, tournament) => ({
  name: contest.name,
  by: contest.by,
  best: contest.best,
  least: contest.least ?? 1,
  mixed: contest.mixed ?? false,
  max_average_rating: contest.max_average_rating ?? "",
  cash: (contest.cash ?? []).join("\n"),
  trophies: (contest.trophies ?? []).join("\n"),
  tiebreaks: contest.tiebreaks ?? US_CHESS,
  each: contest.each ?? false,
  all: !contest.sections,
  sections: contest.sections ?? tournament.sections.map(({ id }) => id),
});

const linesIn = (text) =>
  (text ?? "")
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** One contest, or with `each` one for every chosen section. */
function contestsOf({ each, all, sections, cash, trophies, ...rest }, tournament) {
  const chosen = tournament.sections.filter(({ id }) => all || sections.includes(id));
  if (chosen.length === 0 && (each || !all)) throw new Error("Choose at least one section.");
  const contest = {
    ...rest,
    least: rest.least ?? 1,
    cash: linesIn(cash),
    trophies: linesIn(trophies),
  };
  if (each)
    return chosen.map(({ id, name }) => ({
      ...contest,
      name: `${name} ${contest.name}`,
      sections: [id],
    }));
  return [{ ...contest, sections: all ? null : chosen.map(({ id }) => id) }];
}

function Sections({ form, tournament }) {
  const { all, sections } = form.values;
  const toggle = (id) =>
    form.set({
      sections: sections.includes(id) ? sections.filter((each) => each !== id) : [...sections, id],
    });
  return html`
    <${Check} label="Every section" ...${form.check("all")} />
    ${
      !all &&
      html`<div class="fields">
        ${tournament.sections.map(
          ({ id, name }) =>
            html`<${Check}
              key=${id}
              label=${name}
              checked=${sections.includes(id)}
              onChange=${() => toggle(id)}
            />`,
        )}
      </div>`
    }
  `;
}

const RatingCap = ({ form }) =>
  html`<${Whole}
    label="Highest mean rating"
    placeholder="No cap"
    hint="For “under 2200”, 2199. An unrated player then cannot take part."
    ...${form.field("max_average_rating")}
  />`;

function Prizes({ form }) {
  const names = linesIn(form.values.trophies);
  function setPlaces({ target: { value } }) {
    if (!/^\d+$/.test(value)) return;
    const trophies = trophiesFor(Number(value)).map((usual, index) => names[index] ?? usual);
    form.set({ trophies: trophies.join("\n") });
  }
  return html`
    <div class="fields wide">
      <${Field}
        as="textarea"
        rows="4"
        label="Cash"
        placeholder="None"
        hint="One amount to a line, first place first${form.values.mixed ? ". Each is for the pair" : ""}."
        ...${form.field("cash")}
      />
      <${Field}
        as="textarea"
        rows="4"
        label="Trophies"
        placeholder="None"
        hint="One to a line."
        ...${form.field("trophies")}
      />
      <${Field}
        label="Number of trophies"
        type="number"
        min="0"
        value=${names.length}
        onInput=${setPlaces}
      />
    </div>
  `;
}

function Fields({ form, tournament, adding }) {
  const { mixed, each, tiebreaks, max_average_rating: cap } = form.values;
  return html`
    <div class="fields wide">
      <${Field}
        label="Name"
        required
        hint=${each && "It follows each section’s name."}
        ...${form.field("name")}
      />
      ${
        mixed
          ? html`<${RatingCap} form=${form} />`
          : html`
              <${KindField} ...${form.field("by")} />
              <${Whole}
                label="Scores that count"
                required
                hint="Each team’s best."
                ...${form.field("best")}
              />
              <${Whole}
                label="Fewest players in a team"
                placeholder="1"
                ...${form.field("least")}
              />
            `
      }
    </div>
    <div>
      ${adding && !mixed && html`<${Check} label="A separate contest in each section" ...${form.check("each")} />`}
      <${Sections} form=${form} tournament=${tournament} />
    </div>
    <${Prizes} form=${form} />
    <${More}
      title=${mixed ? "Tiebreaks" : "Tiebreaks and a rating cap"}
      open=${!mixed && Boolean(cap)}
    >
      <${Order}
        label="Tiebreaks, each summed over the players who count"
        adding="Add a tiebreak"
        options=${new Map(Object.entries(SUMMED))}
        chosen=${tiebreaks}
        onChange=${(chosen) => form.set({ tiebreaks: chosen })}
      />
      ${!mixed && html`<${RatingCap} form=${form} />`}
    <//>
  `;
}

/** `inUse` are the kinds of team that players have: some programs call every school a team. */
export function AddContests({ tournament, inUse }) {
  function start(kind) {
    const values = valuesOf(KINDS[kind][1], tournament);
    const found = [values.by, ...USUAL_KINDS].find((by) => inUse.includes(by));
    return { kind, ...values, ...(found && !values.mixed && { by: found }) };
  }
  const form = useDialogForm(start("scholastic"), async ({ kind: _, ...values }) => {
    const added = contestsOf(values, tournament);
    await changeContests(tournament, (contests) => [...contests, ...added]);
    toast(`${count(added.length, "contest")} added.`);
  });
  return html`
    <${FormDialog} wide title="Add team prizes" form=${form} action="Add">
      <${Select}
        label="Start from"
        options=${Object.entries(KINDS).map(([kind, [label]]) => [kind, label])}
        value=${form.values.kind}
        onChange=${({ target }) => form.set(start(target.value))}
      />
      <${Fields} form=${form} tournament=${tournament} adding />
    <//>
  `;
}

const remove = (tournament, { id, name }) =>
  openDialog(Confirm, {
    title: `Remove ${name}?`,
    text: "Its prizes and standings leave every screen. The players keep their teams.",
    action: "Remove the contest",
    async onConfirm() {
      await changeContests(tournament, (contests) => contests.filter((each) => each.id !== id));
      go(tournamentLink(tournament.id, "teams"));
    },
  });

/** `contest` is one of those in the tournament's set-up. */
export function EditContest({ tournament, contest }) {
  const form = useDialogForm(valuesOf(contest, tournament), async (values) => {
    const [changed] = contestsOf(values, tournament);
    await changeContest(tournament, contest.id, () => changed);
    toast("The contest is saved.");
  });
  const others = html`<${Button}
    kind="quiet"
    icon="remove"
    onClick=${() => remove(tournament, contest)}
    >Remove…<//
  >`;
  return html`
    <${FormDialog} wide title=${contest.name} form=${form} action="Save" others=${others}>
      <${Fields} form=${form} tournament=${tournament} />
    <//>
  `;
}
