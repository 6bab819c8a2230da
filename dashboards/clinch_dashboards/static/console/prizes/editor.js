// The prizes tab. The service checks the draft as it is typed; nothing counts until it is saved.

import { Button, Notice } from "../../shared/controls.js";
import { money } from "../../shared/format.js";
import { html, useEffect } from "../../shared/view.js";
import { Needed } from "../awards/needed.js";
import { ExportButton } from "../files/export.js";
import { Action, causeOf } from "../kit/forms.js";
import { openDialog, toast } from "../kit/overlays.js";
import { Panel, Prompt } from "../kit/parts.js";
import { useAnswer, useRead, useTask, write } from "../kit/service.js";
import { tournamentLink } from "../routes.js";
import { WithFile, WithReport } from "../section/reading.js";
import { Announcement, AnnouncementDialog } from "./announcement.js";
import { AddLists, PLACE } from "./categories.js";
import { CopyToSections } from "./copying.js";
import { draftList, setupOf, withAdded } from "./draft.js";
import { Faults, faultsOf } from "./faults.js";
import { fundInWords } from "./fund-words.js";
import { Library } from "./library.js";
import { ListCard } from "./list.js";
import { Rules } from "./rules.js";
import { loaded } from "./taking.js";
import { useDraft } from "./unsaved.js";

const Start = ({ section, draft, onUse, onLibrary }) => html`
  <div class="columns">
    <${Panel} title="Paste the announcement"
      ><${Announcement} section=${section} draft=${draft} onUse=${onUse}
    /><//>
    <${Panel} title="Or start from">
      <${Button} icon="plus" onClick=${() => onUse({ lists: [draftList(PLACE)] })}>
        Typing the amounts
      <//>
      <${Button} onClick=${onLibrary}>A saved set-up<//>
    <//>
  </div>
`;

const Total = ({ total, bonus, basedOn }) => html`
  <strong>${Number(total) > 0 ? `Total ${money(total)}` : "No fixed cash"} </strong>
  ${basedOn && html`<span class="small">after based-on </span>`}
  ${Number(bonus) > 0 && html`<span class="small">with the bonus of ${money(bonus)} </span>`}
`;

function SaveBar({ edit, inherits, preview, saving, onSave }) {
  const problem = saving.problem ?? preview.problem;
  const overtaken = saving.problem?.body?.code === "stale";
  return html`
    <div class="save-bar">
      <p role="status">
        ${
          preview.data &&
          !preview.problem &&
          !(preview.behind && Number(preview.data.total) === 0) &&
          html`<${Total} ...${preview.data} basedOn=${edit.draft.basedOn.way || inherits} />`
        }
        ${
          problem
            ? html`<span class="field-error small">
                ${
                  problem.status === 422
                    ? `Cannot be saved yet. ${causeOf(problem)}`
                    : problem.message
                }
              </span>`
            : html`<span class="soft small">${edit.dirty ? "Not saved yet" : "Saved"}</span>`
        }
      </p>
      ${edit.dirty && html`<${Button} kind="quiet" onClick=${edit.discard}>Discard<//>`}
      <${Button}
        kind="primary"
        busy=${saving.busy}
        disabled=${!edit.dirty}
        onClick=${() => onSave(overtaken ? null : edit.version)}
      >
        ${overtaken ? "Save over theirs" : "Save prizes"}
      <//>
    </div>
  `;
}

/** How the section stands to the event's fund. A blitz must be able to keep out of it. */
function EventTerms({ section, terms, own, outside }) {
  const work = () => write("PATCH", section.api, { outside_fund: !outside });
  const words = outside
    ? "This is a side event: its entries do not count for the event’s fund, which does not scale its prizes."
    : own
      ? "This section has a based-on of its own, so the event’s does not apply to it. Its entries still count for the others."
      : `These prizes are ${fundInWords(terms)}.`;
  const action = html`<${Action} kind="small" work=${work} disabled=${section.locked}>
    ${outside ? "Put it in the fund" : "It is a side event"}
  <//>`;
  return html`
    <${Prompt} tone=${own && !outside ? "warning" : "info"} actions=${action}>
      ${words}${" "}<a href=${tournamentLink(section.tournament, "fund")}>See the prize fund</a>
    <//>
  `;
}

function Editor({ section, file, version }) {
  const event = useRead(`${section.whole.api}/setup`, section.whole.stamp).data;
  const outside = Boolean(file.rules?.outside_fund);
  const inherits = outside ? null : event?.terms;
  const edit = useDraft(section.id, file, version);
  const { draft, change } = edit;
  const setup = setupOf(draft);
  const preview = useAnswer(
    `${section.api}/prizes/preview`,
    setup,
    JSON.stringify([file.players.length, inherits, section.currency]),
  );
  const saving = useTask();
  useEffect(saving.forget, [edit.dirty && draft]);
  const refusal = [preview.problem, saving.problem].find((problem) => problem?.status === 422);
  const faults = faultsOf(refusal, preview.data?.warnings);
  const sound = preview.data && !preview.problem && !preview.behind;

  function replace(other) {
    change(other);
    scrollTo(0, 0);
  }
  const load = (other) => replace(loaded(draft, other));
  const library = () =>
    openDialog(Library, { section, setup: draft.lists.length > 0 && setup, onUse: load });
  const add = () =>
    openDialog(AddLists, {
      perfect: section.rounds * (file.games_per_round ?? 1),
      taken: draft.lists.map(({ name }) => name),
      onAdd: (lists) => change({ lists: withAdded(draft.lists, lists) }),
    });
  const save = (seen) =>
    saving.run(async () => {
      edit.settle(await write("PUT", `${section.api}/prizes`, { ...setup, version: seen }));
      toast(
        html`The prizes are saved.${" "}
          <a href="/display/${section.tournament}" target="_blank">See them on the display</a>`,
      );
    });

  const terms =
    event?.terms &&
    html`<${EventTerms}
      section=${section}
      terms=${event.terms}
      own=${draft.basedOn.way}
      outside=${outside}
    />`;
  if (draft.lists.length === 0 && !edit.dirty && !section.locked)
    return html`${terms}<${Start}
        section=${section}
        draft=${draft}
        onUse=${replace}
        onLibrary=${library}
      />`;
  const card = (list, index) => html`
    <${ListCard}
      key=${list.key}
      list=${list}
      at="prizes[${index}]"
      faults=${faults}
      numbered=${draft.numbered}
      preview=${preview.problem ? null : preview.data}
      onChange=${(changes) =>
        change({
          lists: draft.lists.map((each) => (each === list ? { ...list, ...changes } : each)),
        })}
      onRemove=${() => change({ lists: draft.lists.filter((each) => each !== list) })}
    />
  `;
  return html`
    ${
      section.locked &&
      html`<${Notice}>The awards are locked. Unlock them to change the prizes.<//>`
    }
    ${terms}
    <div class="row">
      <${Button} kind="small" icon="plus" disabled=${section.locked} onClick=${add}>
        Add prize lists
      <//>
      <${Button}
        kind="small"
        disabled=${section.locked}
        onClick=${() => openDialog(AnnouncementDialog, { section, draft, onUse: replace })}
      >
        Paste an announcement
      <//>
      <${Button} kind="small" onClick=${library}>Saved set-ups<//>
      ${
        section.whole.sections.length > 1 &&
        html`<${Button}
          kind="small"
          disabled=${edit.dirty}
          onClick=${() => openDialog(CopyToSections, { section, setup })}
        >
          Copy to other sections
        <//>`
      }
      <${Button}
        kind="small"
        disabled=${section.locked || !sound}
        onClick=${() => load(preview.data.cleared)}
      >
        Clear the amounts
      <//>
      <${ExportButton} section=${section} report="setup" disabled=${edit.dirty} />
    </div>
    <${Faults} faults=${faults.general} />
    <fieldset class="columns" disabled=${section.locked || saving.busy}>
      <div class="cards">${draft.lists.map(card)}</div>
      <${Rules}
        key=${draft.lists[0]?.key}
        section=${section}
        draft=${draft}
        inherits=${inherits}
        faults=${faults}
        preview=${sound ? preview.data : null}
        onChange=${change}
      />
    </fieldset>
    ${
      !edit.dirty &&
      draft.lists.some((list) => list.everyone || list.ties_too) &&
      html`<${WithReport} section=${section}
        >${(report) => html`<${Needed} report=${report} />`}<//
      >`
    }
    ${
      (!section.locked || edit.dirty) &&
      html`<${SaveBar}
        edit=${edit}
        inherits=${inherits}
        preview=${preview}
        saving=${saving}
        onSave=${save}
      />`
    }
  `;
}

export const Prizes = ({ section }) => html`
  <${WithFile} section=${section}>
    ${(file, { version }) => html`<${Editor} section=${section} file=${file} version=${version} />`}
  <//>
`;
