// Every award of the tournament: by section, by person, and as trophies to order.

import { Button, Empty, Notice } from "../../shared/controls.js";
import { count, listed, money } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { printPage } from "../files/export.js";
import { openDialog } from "../kit/overlays.js";
import { Panel, useView } from "../kit/parts.js";
import { useSearch } from "../kit/search.js";
import { Loaded, useRead } from "../kit/service.js";
import { Table } from "../kit/table.js";
import { Stage } from "../section/stage.js";
import { LockFinished, isReady } from "./lock-finished.js";
import { SureAwards, awardsLink, prizeWords } from "./sure-awards.js";

const VIEWS = { sections: "By section", people: "By person", trophies: "Trophies to order" };

const inEach = (amounts, key) =>
  amounts
    .filter((each) => amounts.length === 1 || Number(each[key]) > 0)
    .map((each) => money(each[key], false, each.currency))
    .join(" + ");

function BySection({ tournament, awards: { sections, totals } }) {
  const cash = (title, key) =>
    totals.some(({ fund, awarded }) => Number(fund) + Number(awarded) > 0) && {
      title,
      kind: "figure",
      cell: (section) => money(section[key], false, section.currency),
      total: inEach(totals, key),
    };
  const name = (section) => html`<a href=${awardsLink(tournament, section)}>${section.name}</a>`;
  const columns = [
    { title: "Section", kind: "name", cell: name, total: "In all" },
    { title: "Stage", cell: (section) => html`<${Stage} section=${section} />` },
    {
      title: "Winners",
      kind: "figure",
      cell: ({ awards }) => awards.length,
      total: sections.reduce((sum, { awards }) => sum + awards.length, 0),
    },
    cash("Fund", "fund"),
    cash(sections.every(({ certain }) => certain) ? "Awarded" : "Awarded so far", "awarded"),
    cash("Paid", "paid"),
  ];
  return html`
    <div class="card"><${Table} label="Totals" columns=${columns} rows=${sections} /></div>
    ${sections
      .filter(({ awards, notes }) => awards.length + notes.length > 0)
      .map(
        (section) => html`
          <${Panel} key=${section.id} title=${section.name}><${SureAwards} section=${section} /><//>
        `,
      )}
  `;
}

function ByPerson({ awards: { people } }) {
  const [found, search] = useSearch("Find a person", people, ({ name }) => name);
  const won = (award) => html`
    <p>
      <strong>${award.section_name}: </strong>${prizeWords(award)}
      ${Number(award.cash) > 0 && ` (${money(award.cash, false, award.currency)})`}
    </p>
  `;
  const columns = [
    { title: "Name", kind: "name", cell: ({ name }) => name },
    { title: "Awards", kind: "prose", cell: ({ awards }) => awards.map(won) },
    {
      title: "Cash in all",
      kind: "figure",
      cell: ({ cash }) => cash.some(({ amount }) => Number(amount)) && inEach(cash, "amount"),
    },
  ];
  const keyOf = ({ name, awards: [first] }) => `${name}/${first.section}/${first.id}`;
  return html`
    <div class="card stack">
      ${search}
      <${Table} label="Awards by person" columns=${columns} rows=${found} keyOf=${keyOf} />
      <p class="soft small">
        Players in different sections are taken for one person by federation id, or else by name. A
        pair’s cash counts half for each; other teams’ prizes are not listed here.
      </p>
    </div>
  `;
}

function Trophies({ awards: { trophies } }) {
  if (trophies.length === 0) return html`<${Empty} icon="trophy" title="No trophies are set up" />`;
  const open = trophies.some(({ least, most }) => least !== most);
  const figure = (title, key) => ({
    title,
    kind: "figure",
    cell: (trophy) => trophy[key],
    total: String(trophies.reduce((sum, trophy) => sum + trophy[key], 0)),
  });
  const columns = [
    { title: "Trophy", kind: "name", cell: ({ name }) => name, total: "In all" },
    { title: "For", kind: "prose", cell: ({ sections }) => listed(sections) },
    open && figure("Least", "least"),
    figure(open ? "Most" : "Needed", "most"),
  ];
  return html`
    <div class="card stack">
      ${open && html`<p>Order the most, to be safe. The least counts only those already won.</p>`}
      <${Table} label="Trophies" columns=${columns} rows=${trophies} keyOf=${({ name }) => name} />
    </div>
  `;
}

const BODIES = { sections: BySection, people: ByPerson, trophies: Trophies };

function Shown({ tournament, awards }) {
  const [view, views] = useView(VIEWS);
  const kind = view === "trophies" ? "trophies" : "awards";
  const link = (query) =>
    `${tournament.api}/awards/export?${new URLSearchParams({ kind, ...query })}`;
  const ready = awards.sections.filter(isReady).length;
  const unlocked = awards.sections.filter(({ state }) => state !== "locked").length;
  return html`
    ${
      awards.unreadable.length > 0 &&
      html`<${Notice} tone="danger">
        Left out of every list and total: ${listed(awards.unreadable)}. The overview says why.
      <//>`
    }
    <div class="row spread no-print">
      ${views}
      <div class="row">
        <${Button} kind="small" icon="print" onClick=${() => printPage(link({ format: "html" }))}>
          Print
        <//>
        <${Button}
          kind="small"
          icon="download"
          download
          href=${link({ format: "xlsx", download: true })}
        >
          Excel workbook
        <//>
        ${
          ready > 0 &&
          html`<${Button}
            kind="primary small"
            icon="lock"
            onClick=${() => openDialog(LockFinished, { tournament, sections: awards.sections })}
          >
            Lock all that is finished
          <//>`
        }
      </div>
    </div>
    ${
      unlocked > 0 &&
      html`<p class="small">
        <strong>Not final: </strong
        >${count(unlocked, "section or contest is", "sections and contests are")}${" "} not locked.
        Only what is sure so far is listed.
      </p>`
    }
    <${BODIES[view]} tournament=${tournament} awards=${awards} />
  `;
}

export const AllAwards = ({ tournament }) => html`
  <h1>All awards</h1>
  <${Loaded} source=${useRead(`${tournament.api}/awards`, tournament.stamp)}>
    ${(awards) =>
      awards.sections.length + awards.unreadable.length > 0
        ? html`<${Shown} tournament=${tournament} awards=${awards} />`
        : html`<${Empty} title="No sections yet" />`}
  <//>
`;
