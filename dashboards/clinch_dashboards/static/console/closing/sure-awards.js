// One section's or contest's part of the list of all awards.

import { Notice } from "../../shared/controls.js";
import { count, hasCents, money } from "../../shared/format.js";
import { grouped } from "../../shared/report.js";
import { html } from "../../shared/view.js";
import { More } from "../kit/parts.js";
import { Table } from "../kit/table.js";
import { sectionLink } from "../routes.js";

/** More than this with the same award and no cash, and they are folded into one line. */
const MOST_ROWS = 12;

export const awardsLink = (tournament, { id }) =>
  sectionLink({ tournament: tournament.id, id }, "awards");

export const prizeWords = ({ summary, trophies, settled }) =>
  [...new Set([summary, ...trophies, !settled && "can still change"])].filter(Boolean).join(" · ");

export function SureAwards({ section: { name, awards, notes, currency } }) {
  const alike = grouped(
    awards.filter(({ cash }) => !Number(cash)),
    prizeWords,
  );
  const many = [...alike].filter(([, holders]) => holders.length > MOST_ROWS);
  const folded = new Set(many.flatMap(([, holders]) => holders));
  const rows = awards.filter((award) => !folded.has(award));
  const cents = rows.some(({ cash }) => hasCents(cash));
  const columns = [
    { title: "Winner", kind: "name", cell: (award) => award.name },
    { title: "Prize", kind: "prose", cell: prizeWords },
    rows.some(({ cash }) => Number(cash)) && {
      title: "Cash",
      kind: "figure",
      cell: ({ cash }) => Number(cash) > 0 && money(cash, cents, currency),
    },
  ];
  return html`
    ${notes.map((text) => html`<${Notice} key=${text} tone="warning">${text}<//>`)}
    ${rows.length > 0 && html`<${Table} label="Awards of ${name}" columns=${columns} rows=${rows} />`}
    ${many.map(
      ([words, holders]) => html`
        <${More} key=${words} title="${words}: ${count(holders.length, "player")}">
          <p>${holders.map((each) => each.name).join("; ")}</p>
        <//>
      `,
    )}
  `;
}
