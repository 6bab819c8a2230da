// What an import would do, shown before it is done, with the questions that it raises.

import { Button, Check, Field, Notice, Progress, useShowMore } from "../../shared/controls.js";
import { capitalised, count } from "../../shared/format.js";
import { html, useState } from "../../shared/view.js";
import { Action, Form, Select, Whole, bindings, typed, useForm } from "../kit/forms.js";
import { toast } from "../kit/overlays.js";
import { Panel, Tag } from "../kit/parts.js";
import { Failure, ask, useTask, write } from "../kit/service.js";
import { go, sectionLink, tournamentLink } from "../routes.js";

const NEW = "+";
const SKIP = "-";

export function upload(files, plan) {
  const body = new FormData();
  files.forEach((file) => body.append("files", file));
  if (plan) body.append("plan", JSON.stringify(plan));
  return body;
}

/** A section of the preview, with the director's choices about it. */
const choiceFor = (found) => ({ ...found, target: found.into ?? NEW, accept: [] });

function planFor(choice) {
  const { index, target, name, rounds, version, questions, accept } = typed(choice);
  if (target === NEW) return { index, into: null, name, rounds };
  // A watched file stops asking what has been declined.
  const decline = questions.map(({ key }) => key).filter((key) => !accept.includes(key));
  return { index, into: target, version, accept, decline };
}

function Changes({ changes, questions, accept, onAccept }) {
  const [shown, more] = useShowMore(changes, 12);
  const answer = (key, yes) =>
    onAccept(yes ? [...accept, key] : accept.filter((each) => each !== key));
  return html`
    ${
      questions.length > 0 &&
      html`<fieldset class="questions stack tight">
        <legend>Tick what you agree to. The rest stays as it is here.</legend>
        ${questions.map(
          ({ key, text }) =>
            html`<${Check}
              key=${key}
              label=${text}
              checked=${accept.includes(key)}
              onChange=${(event) => answer(key, event.target.checked)}
            />`,
        )}
      </fieldset>`
    }
    <h3>
      ${changes.length > 0 ? count(changes.length, "change") : "Nothing else is new in this file."}
    </h3>
    <ul class="bullets small">
      ${shown.map((change) => html`<li>${change}</li>`)}
    </ul>
    ${more}
  `;
}

function Found({ tournament, files, choice, onChange }) {
  const { field } = bindings(choice, onChange);
  const comparing = useTask();
  const targets = [
    [NEW, "A new section"],
    ...tournament.sections.map(({ id, name }) => [id, `Update ${name}`]),
    [SKIP, "Leave it out"],
  ];
  function retarget({ target: { value: target } }) {
    comparing.run(async () => {
      if (target === NEW || target === SKIP) return onChange({ target });
      const plan = [{ index: choice.index, into: target }];
      const { sections } = await ask(`${tournament.api}/imports/preview`, upload(files, plan));
      const { version, changes, questions, warnings } = sections[0];
      return onChange({ target, version, changes, questions, warnings, accept: [] });
    });
  }
  const facts = [
    count(choice.players, "player"),
    choice.round && `round ${choice.round}`,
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
          disabled=${comparing.busy}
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
      <${Failure} problem=${comparing.problem} />
      ${
        ![NEW, SKIP].includes(choice.target) &&
        html`<${Changes} ...${choice} onAccept=${(accept) => onChange({ accept })} />`
      }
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

export function Difference({ tournament, files, sections, onAgain, onCancel }) {
  const [choices, setChoices] = useState(() => sections.map(choiceFor));
  const taken = choices.filter(({ target }) => target !== SKIP);
  const form = useForm({}, async () => {
    const done = await write(
      "POST",
      `${tournament.api}/imports`,
      upload(files, taken.map(planFor)),
    );
    toast(`${count(taken.length, "section")} imported.`);
    go(nextStop(tournament, done.sections));
  });
  const change = (index) => (changes) =>
    setChoices((before) =>
      before.map((each) => (each.index === index ? { ...each, ...changes } : each)),
    );
  return html`
    <${Form}
      form=${form}
      action=${choices.length > 1 ? `Import ${count(taken.length, "section")}` : "Import"}
      disabled=${taken.length === 0}
      others=${html`
        ${form.problem?.body?.code === "stale" && html`<${Action} work=${onAgain}>Look again<//>`}
        <${Button} kind="quiet" onClick=${onCancel}>Cancel<//>
      `}
    >
      ${choices.map(
        (choice) =>
          html`<${Found}
            key=${choice.index}
            tournament=${tournament}
            files=${files}
            choice=${choice}
            onChange=${change(choice.index)}
          />`,
      )}
      ${form.busy && html`<${Progress} label="Importing…" />`}
    <//>
  `;
}
