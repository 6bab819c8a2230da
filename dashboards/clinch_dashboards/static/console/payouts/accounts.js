// A section's winners at the desk: what each has won, has been given, and can be paid now.

import { Money } from "../../shared/awards.js";
import { Button } from "../../shared/controls.js";
import { capitalised, hasCents, money, moneyRange } from "../../shared/format.js";
import { entrant } from "../../shared/report.js";
import { Shares } from "../../shared/teams.js";
import { html } from "../../shared/view.js";
import { quickAnswers } from "../awards/notes.js";
import { useTeamLines } from "../contests/reading.js";
import { openDialog } from "../kit/overlays.js";
import { Prompt, Tag } from "../kit/parts.js";
import { Table } from "../kit/table.js";
import { Books } from "./books.js";
import { Payment } from "./payment.js";
import { hasMoney } from "./sheet.js";
import { awardOf, some } from "./words.js";

/** The report's messages that should give pause before anyone is paid. */
export const Doubts = ({ section, sheet }) =>
  sheet.doubts.map(
    (note) =>
      html`<${Prompt}
        key=${note.key}
        actions=${note.audience === "director" && quickAnswers(section, note)}
      >
        ${note.text}
      <//>`,
  );

const isPaidUp = ({ max_cash, paid }) => max_cash != null && Number(paid) >= Number(max_cash);

const remarks = ({ summary, contact, won_elsewhere: elsewhere }) => [
  summary,
  some(elsewhere) && `${money(elsewhere)} more in other sections`,
  contact,
];

const Winner = ({ player }) => html`
  ${player.name} ${player.tax_report && html`<${Tag} tone="warning">Tax report<//>`}
  ${player.board != null && html`<${Tag}>Playing<//>`}
  ${
    some(player.overpaid) &&
    html`<${Tag} tone="danger">Overpaid ${moneyRange(player.overpaid, player.max_overpaid)}<//>`
  }
  <p class="aside small soft">${remarks(player).filter(Boolean).join(" · ")}</p>
`;

/** `players` are some of those on the `sheet`. */
export function Accounts({ section, sheet, players }) {
  const cash = hasMoney(sheet.totals);
  const teams = useTeamLines(section);
  const cents = players.some((player) => hasCents(player.min_cash) || hasCents(player.paid));
  const pay = (player) => html`
    <${Button}
      kind=${some(player.payable) ? "primary small" : "quiet small"}
      aria-label="Pay ${player.name}"
      onClick=${() => openDialog(Payment, { section, player, sheet })}
    >
      Pay…
    <//>
  `;
  const columns = [
    {
      title: capitalised(entrant(section)),
      kind: "name",
      cell: (player) =>
        html`<${Winner} player=${player} /><${Shares} line=${teams.get(player.id)} />`,
    },
    cash && { title: "Award", kind: "figure", cell: (player) => awardOf(player, cents) },
    cash && {
      title: "Owed",
      kind: "figure",
      cell: (player) => some(player.owed) && money(player.owed, cents),
    },
    cash && {
      title: "Pay now",
      kind: "figure",
      cell: (player) =>
        some(player.payable) && html`<${Money} amount=${player.payable} cents=${cents} />`,
    },
    {
      title: cash ? "Paid, and trophies" : "Trophies",
      kind: "prose",
      cell: (player) => html`<${Books} section=${section} player=${player} sheet=${sheet} />`,
    },
    cash && {
      title: "Actions",
      kind: "tools",
      cell: (player) =>
        isPaidUp(player)
          ? some(player.paid) && !some(player.at_risk) && html`<${Tag} tone="good">Paid<//>`
          : pay(player),
    },
  ];
  return html`<${Table} label="Payouts" columns=${columns} rows=${players} />`;
}
