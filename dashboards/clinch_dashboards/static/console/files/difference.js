// What an import would do, shown before it is done, and where each of its sections goes.

import { Button, Check, Field, Notice, Progress } from "../../shared/controls.js";
import { capitalised, count } from "../../shared/format.js";
import { html, useEffect, useRef, useState } from "../../shared/view.js";
import { Action, Form, Select, Whole, bindings, typed, useForm } from "../kit/forms.js";
import { toast } from "../kit/overlays.js";
import { Panel, Tag } from "../kit/parts.js";
import { Failure, write } from "../kit/service.js";
import { go, sectionLink, tournamentLink } from "../routes.js";
import { Changes, lateQuestions, needsAnAnswer } from "./changes.js";
import { askColumns, columnsOf } from "./columns.js";
import { compare, upload, useComparing } from "./comparing.js";

const NEW = "+";
const SKIP = "-";
const TABLE = /standings|crosstable|sheet|list|grid/;

const keysOf = (questions) => questions.map(({ key }) => key);

/** A section of the preview, with the director's choices about it. `answers` are by key. */
const choiceFor = (found) => ({
  ...found,
  target: found.into ?? NEW,
  answers: {},
  seen: keysOf(found.questions),
});

/** The choices that bear on what a preview shows. */
function previewPlan(choice) {
  const { index, target, name, double, answers } = typed(choice);
  if (target === NEW) return { index, into: null, name, games_per_round: double ? 2 : null };
  const answered = (yes) => Object.keys(answers).filter((key) => answers[key] === yes);
  return { index, into: target, accept: answered(true), decline: answered(false) };
}

function importPlan(choice) {
  const { target, rounds, version, questions, seen, answers } = typed(choice);
  if (target === NEW) return { ...previewPlan(choice), rounds };
  // A watched file stops asking what has been declined.
  const decline = keysOf(questions).filter(
    (key) => answers[key] === false || (seen.includes(key) && !answers[key]),
  );
  return { ...previewPlan(choice), version, decline };
}

function Found({ tournament, choice, inUse, onChange }) {
  const { field } = bindings(choice, onChange);
  const free = tournament.sections.filter(({ id }) => id === choice.target || !inUse.includes(id));
  const targets = [
    [NEW, "A new section"],
    ...free.map(({ id, name }) => [id, `Update ${name}`]),
    [SKIP, "Leave it out"],
  ];
  const retarget = ({ target: { value: target } }) =>
    onChange({ target, chosen: true, changes: [], questions: [], warnings: [], answers: {} });
  const facts = [
    count(choice.players, "player"),
    choice.round && `round ${choice.round}`,
    choice.games_per_round === 2 && "two games a round",
    count(choice.open_games, "open game"),
  ];
  // A file that names no section has a stock name, which would mislead above another's update.
  const { name } = tournament.sections.find(({ id }) => id === choice.target) ?? choice;
  return html`
    <${Panel} title=${name || "Section"} actions=${html`<${Tag}>${choice.format}<//>`}>
      <p>${facts.filter(Boolean).join(" · ")}</p>
      ${choice.warnings.map(
        (warning) => html`<${Notice} tone="warning">${capitalised(warning)}<//>`,
      )}
      <div class="fields wide">
        <${Select}
          label="Goes into"
          options=${targets}
          value=${choice.target}
          onChange=${retarget}
        />
        ${
          choice.target === NEW &&
          html`
            <${Field} label="Section name" required ...${field("name")} />
            <${Whole}
              label="Number of rounds"
              hint="In the whole event. Nothing is clinched until it is known."
              ...${field("rounds")}
            />
          `
        }
      </div>
      ${
        choice.target === NEW &&
        (choice.double || (choice.games_per_round === 1 && choice.open_games > 0)) &&
        html`<${Check}
          label="Two games a round"
          checked=${Boolean(choice.double)}
          onChange=${({ target }) => onChange({ double: target.checked })}
        />`
      }
      ${choice.target === choice.into && html`<${Changes} choice=${choice} onChange=${onChange} />`}
    <//>
  `;
}

/** Where the director will want to go once these sections are in. */
function nextStop(tournament, [first, ...others]) {
  if (others.length > 0) return tournamentLink(tournament.id);
  const section = { tournament: tournament.id, id: first.into };
  const known = tournament.sections.some(({ id }) => id === section.id);
  return sectionLink(section, known || first.has_prizes ? "results" : "prizes");
}

/** Each choice with `change(choice, found)`, where `sections` has its section. */
const updated = (choices, sections, change) =>
  choices.map((choice) => {
    const found = sections.find(({ index }) => index === choice.index);
    return found ? { ...choice, ...change(choice, found) } : choice;
  });

/** Someone else may import the same file first, and then it is no longer a new section. */
function useRivalImports(tournament, files, choices, setChoices) {
  const isOpen = ({ target, chosen }) => target === NEW && !chosen;
  const sections = tournament.sections.map(({ id }) => id).join();
  const previewed = useRef(sections);
  async function lookAgain() {
    // If this fails, the service still makes no second section of the same file.
    const { sections: found } = await compare(tournament, files).catch(() => ({ sections: [] }));
    setChoices((before) =>
      updated(before, found, (choice, { into }) => {
        const free = into && before.every(({ target }) => target !== into);
        return isOpen(choice) && free && { target: into };
      }),
    );
  }
  useEffect(() => {
    if (sections !== previewed.current && choices.some(isOpen)) lookAgain();
  }, [sections]);
}

/** What a tournament file says of the currency, the prize fund and the team prizes. */
const WholeEvent = ({ changes = [], warnings = [] }) =>
  changes.length + warnings.length > 0 &&
  html`<${Panel} title="The whole tournament">
    ${changes.map((text) => html`<p>${text}</p>`)}
    ${warnings.map((text) => html`<${Notice} tone="warning">${text}<//>`)}
  <//>`;

export function Difference({ tournament, files, sections, event: first, onAgain, onCancel }) {
  const [event, setEvent] = useState(first);
  const [choices, setChoices] = useState(() => sections.map(choiceFor));
  const taken = choices.filter(({ target }) => target !== SKIP);
  const targets = taken.map(({ target }) => target);
  const stamp = tournament.sections.map(({ id, written }) => targets.includes(id) && written);
  const comparing = useComparing(
    tournament,
    files,
    taken.map(previewPlan),
    stamp.join(),
    ({ sections: found, tournament: whole }, replanned) => {
      setEvent(whole);
      setChoices((before) =>
        updated(before, found, ({ name, rounds, seen }, now) => ({
          ...now,
          name,
          rounds,
          seen: replanned ? keysOf(now.questions) : seen,
        })),
      );
    },
  );
  useRivalImports(tournament, files, choices, setChoices);

  const form = useForm({}, async () => {
    const body = upload(files, taken.map(importPlan));
    const { sections: done } = await write("POST", `${tournament.api}/imports`, body);
    const imported = `${count(taken.length, "section")} imported`;
    const after = updated(choices, done, (_, now) => ({ ...now, target: now.into }));
    if (after.every((choice) => choice.target === SKIP || lateQuestions(choice).length === 0)) {
      toast(`${imported}.`);
      return go(nextStop(tournament, done));
    }
    toast(`${imported}, except where something entered meanwhile disagrees.`, "warning");
    return setChoices(
      updated(after, done, (_, now) => ({ changes: [], seen: keysOf(now.questions) })),
    );
  });
  const change = (index) => (changes) =>
    setChoices((before) =>
      before.map((each) => (each.index === index ? { ...each, ...changes } : each)),
    );
  const sayColumns = async () =>
    askColumns(tournament, await columnsOf(tournament, files), onAgain);
  const unanswered = taken.some(({ questions, answers }) =>
    questions.some((question) => needsAnAnswer(question) && answers[question.key] == null),
  );
  return html`
    <${Form}
      form=${form}
      action=${choices.length > 1 ? `Import ${count(taken.length, "section")}` : "Import"}
      disabled=${taken.length === 0 || unanswered || comparing.behind}
      others=${html`
        ${form.problem?.body?.code === "stale" && html`<${Action} work=${onAgain}>Look again<//>`}
        <${Button} kind="quiet" onClick=${onCancel}>Cancel<//>
        ${
          sections.some(({ format }) => TABLE.test(format)) &&
          html`<${Action} kind="quiet" work=${sayColumns}>Which column is which<//>`
        }
        ${unanswered && html`<span class="soft small">First say who is the same person.</span>`}
      `}
    >
      ${choices.map(
        (choice) =>
          html`<${Found}
            key=${choice.index}
            tournament=${tournament}
            choice=${choice}
            inUse=${targets}
            onChange=${change(choice.index)}
          />`,
      )}
      <${WholeEvent} ...${event} />
      <${Failure} problem=${comparing.problem} />
      ${form.busy && html`<${Progress} label="Importing…" />`}
      ${comparing.behind && html`<${Progress} label="Comparing…" />`}
    <//>
  `;
}
