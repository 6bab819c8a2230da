// One prize list in the editor: its places, and on demand who may win it.

import { Button, Check, Field } from "../../shared/controls.js";
import { capitalised, count, hasCents, money, ordinal } from "../../shared/format.js";
import { html, useId } from "../../shared/view.js";
import { Amount, IconButton, Select, Whole, bindings } from "../kit/forms.js";
import { openDialog } from "../kit/overlays.js";
import { More } from "../kit/parts.js";
import { COLUMNS, isBlank, spreadCash, usedPlaces } from "./draft.js";
import { Faults } from "./faults.js";
import { TIES } from "./rules.js";
import { Splitter } from "./splitter.js";

const UNRATED = {
  "": "Only where there is no rating range",
  also: "May win it too",
  no: "May not win it",
  only: "Only they may win it",
};
const UPSETS = { best: "The best single upset", sum: "All upsets added up" };
const RANGES = { rating: ["Rating", Whole], age: ["Age", Whole], grade: ["Grade", Field] };

/** Enter goes down the column, as in a spreadsheet. */
function stepDown({ key, target }) {
  const cell = target.parentElement;
  if (key === "Enter")
    cell.parentElement.nextElementSibling?.cells[cell.cellIndex].firstChild.focus();
}

function Places({ list, at, faults, numbered, amounts, describedBy, onChange }) {
  const percent = !isBlank(list.percent_of);
  const titles = {
    on_scores: list.plusScore && "Score",
    cash: percent ? "Percent" : "Cash",
    trophies: !list.plusScore && "Trophy",
    priorities: !list.plusScore && numbered && "Priority",
  };
  const columns = COLUMNS.filter((column) => titles[column]);
  // There is always a blank row to type the next place into.
  const rows = [
    ...list.places,
    ...(usedPlaces(list.places).length < list.places.length ? [] : [{}]),
  ];
  const scaled = amounts?.some(
    (amount, index) => Number(amount) !== Number(String(rows[index]?.cash).replace(/[^\d.]/g, "")),
  );
  const cents = amounts?.some(hasCents);
  const untouched = !list.plusScore && usedPlaces(list.places).length === 0;
  const example = untouched && (percent ? "60-40" : "200-100");
  const type = (index, column) => (event) =>
    onChange(
      rows.map((row, each) => (each === index ? { ...row, [column]: event.target.value } : row)),
    );

  const cell = (row, index, column) => {
    const faulty = Boolean(faults.error(`${at}.${column}[${index}]`));
    return html`
      <td class=${column}>
        <input
          aria-label="${list.name} ${ordinal(index + 1)} ${titles[column].toLowerCase()}"
          autocomplete="off"
          placeholder=${(index === 0 && column === "cash" && example) || null}
          aria-invalid=${faulty}
          aria-describedby=${faulty ? describedBy : null}
          value=${row[column] ?? ""}
          onInput=${type(index, column)}
          onKeyDown=${stepDown}
          onBlur=${column === "cash" ? () => onChange(spreadCash(rows, index)) : null}
        />
      </td>
    `;
  };
  return html`
    <table class="places">
      <thead>
        <tr>
          ${
            !list.plusScore && html`<th scope="col"><span class="visually-hidden">Place</span></th>`
          }
          ${columns.map((column) => html`<th scope="col">${titles[column]}</th>`)}
          ${scaled && html`<th scope="col" class="figure">Pays</th>`}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row, index) => html`
            <tr>
              ${!list.plusScore && html`<th scope="row">${ordinal(index + 1)}</th>`}
              ${columns.map((column) => cell(row, index, column))}
              ${scaled && html`<td class="figure">${money(amounts[index], cents)}</td>`}
            </tr>
          `,
        )}
      </tbody>
    </table>
  `;
}

const goesByStanding = (list) => !(list.plusScore || list.upset || list.special);

/** The awards that any number of players may get. */
const ByScore = ({ list, field }) => html`
  ${
    (list.ties_too || list.places.some(({ trophies }) => !isBlank(trophies))) &&
    html`<${Field}
      label="Award for all tied with the last trophy"
      placeholder="None"
      ...${field("ties_too")}
    />`
  }
  <${Field}
    label=${list.stacks ? "Award for everyone" : "Award for all with no trophy"}
    placeholder="None"
    ...${field("everyone")}
  />
  ${
    [list.everyone, list.min_score, list.max_score].some((value) => !isBlank(value)) &&
    html`<div class="fields pairs">
      <${Amount} label="Score from" placeholder="Any" ...${field("min_score")} />
      <${Amount} label="Score up to" placeholder="Any" ...${field("max_score")} />
    </div>`
  }
`;

function Options({ list, field, check, set }) {
  const fillIn = (amounts) => {
    const length = Math.max(amounts.length, list.places.length);
    set({
      percent_of: "",
      places: Array.from({ length }, (_, index) => ({
        ...list.places[index],
        cash: amounts[index] ?? "",
      })),
    });
  };
  return html`
    <div class="fields pairs">
      ${Object.entries(RANGES).map(
        ([what, [label, Control]]) => html`
          <${Control} label="${label} from" ...${field(`min_${what}`)} />
          <${Control} label="${label} up to" ...${field(`max_${what}`)} />
        `,
      )}
    </div>
    <${Select} label="Unrated players" options=${UNRATED} ...${field("unrated")} />
    <${Field}
      label="Only players tagged"
      hint="Tags are set in the Players tab."
      ...${field("tag")}
    />
    ${list.upset && html`<${Select} label="Ranked by" options=${UPSETS} ...${field("upset")} />`}
    ${
      !list.placeless &&
      html`<${Amount}
        label="The cash is in percent of"
        placeholder="No: it is in amounts"
        ...${field("percent_of")}
      />`
    }
    ${
      goesByStanding(list) &&
      html`
        <${Check} label="Paid on top of any other prize" ...${check("stacks")} />
        ${
          !list.placeless &&
          html`<${Select}
            label="Ties for this list's cash"
            options=${{ "": "As in the rules", ...TIES }}
            ...${field("ties")}
            error=${null}
          />`
        }
        ${!list.byScore && html`<${ByScore} list=${list} field=${field} />`}
      `
    }
    ${
      !(list.plusScore || list.placeless) &&
      html`<div>
        <${Button}
          kind="small"
          onClick=${() => openDialog(Splitter, { name: list.name, onUse: fillIn })}
        >
          Split a fund…
        <//>
      </div>`
    }
  `;
}

/** `at` is the list's place in the set-up, by which `faults` name it. */
export function ListCard({ list, at, faults, numbered, preview, onChange, onRemove }) {
  const form = bindings(list, onChange, (name) => faults.error(`${at}.${name}`));
  const id = useId();
  const name = list.name.trim();
  const eligible = preview?.eligible[name];
  // A Field shows its own error; the table's and the whole list's stand below the table. So does
  // the tie rule's, which a change to another list can cause while its field is folded away.
  const own = faults
    .within(at)
    .filter(
      ({ place }) =>
        place === at ||
        [...COLUMNS, "ties"].some((key) => place.split(/\[\d+\]$/)[0] === `${at}.${key}`),
    );
  return html`
    <section class="card stack tight prize-list" aria-label=${name || "Unnamed list"}>
      <header>
        <${Field} label="List name" ...${form.field("name")} />
        <${IconButton} icon="remove" label="Remove ${name}" onClick=${onRemove} />
      </header>
      <p class="soft small open-to">
        ${
          eligible != null && `${capitalised(preview.open_to[name])} · ${count(eligible, "player")}`
        }
      </p>
      ${
        !list.placeless &&
        html`<${Places}
          list=${list}
          at=${at}
          faults=${faults}
          numbered=${numbered}
          amounts=${preview?.amounts[name]}
          describedBy=${id}
          onChange=${(places) => onChange({ places })}
        />`
      }
      ${list.byScore && html`<${ByScore} list=${list} field=${form.field} />`}
      <div id=${id} class="alerts stack tight"><${Faults} faults=${own} /></div>
      <${More} title="Who can win, and more"><${Options} list=${list} ...${form} /><//>
    </section>
  `;
}
