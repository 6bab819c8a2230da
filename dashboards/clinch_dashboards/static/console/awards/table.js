// The prize report's table, with the columns that have something to say.

import { Money, Skipped, Status, TrophiesWon, isSkipped } from "../../shared/awards.js";
import { Button } from "../../shared/controls.js";
import { hasCents, money, moneyRange, score } from "../../shared/format.js";
import { Icon } from "../../shared/icons.js";
import { hasCertainCash, isBarring, isDeciding } from "../../shared/report.js";
import { Shares } from "../../shared/teams.js";
import { verdictOf } from "../../shared/verdict.js";
import { html } from "../../shared/view.js";
import { Tag } from "../kit/parts.js";
import { Table } from "../kit/table.js";
import { classColumns } from "../players/columns.js";

export const CHECK_AWARDS = "Check every award before you pay it.";

const MARKS = {
  capped: "Limited",
  augmented: "Augmented",
  unshared: "Unshared",
  separated: "Separated",
  ruling: "Ruling",
};

/** Those with something certain, even if they still have more at stake. */
export const awarded = (report) =>
  report.players.filter(
    (player) => ["won", "sure"].includes(verdictOf(player, report).answer) || isSkipped(player),
  );

const Cash = ({ player, cents }) => html`
  <${Money} amount=${player.min_cash} cents=${cents} />${isBarring(player) && "*"}
  ${player.ways > 1 && html`<span class="aside small soft">${player.ways}-way</span>`}
`;

const Credit = ({ player }) => html`
  ${player.credited_to}
  ${player.marks?.map((mark) => MARKS[mark] && html`<${Tag} tone="warning">${MARKS[mark]}<//>`)}
  ${
    Number(player.withheld) > 0 &&
    html`<${Tag} tone="warning">Withheld ${money(player.withheld)}<//>`
  }
`;

const Trophies = ({ player }) => html`
  <${TrophiesWon} player=${player} />
  ${player.sure_of && html`<span class="aside small soft">Sure of ${player.sure_of}</span>`}
  <${Skipped} player=${player} />
`;

/** A player is pending as a whole while any part is, so say which part is certain already. */
export function Certainty({ player, report }) {
  const { answer, status, cash, atLeast } = verdictOf(player, report);
  if (answer !== "sure") return html`<${Status} status=${status} />`;
  const part = atLeast ? `At least ${money(atLeast)}` : "An award";
  const [sure, open] = cash ? ["Cash", "Trophy"] : [part, "The rest"];
  return html`
    <span class="status clinched"><${Icon} name="clinched" /><span>${sure} clinched</span></span>
    <span class="aside small soft">${open} pending</span>
  `;
}

export const whyColumn = (onExplain) => ({
  title: "Explanation",
  kind: "tools",
  cell: (player) =>
    html`<${Button}
      kind="quiet small"
      aria-label="Why? ${player.name}"
      onClick=${() => onExplain(player)}
    >
      Why?
    <//>`,
});

/** The winners, or with `standings` those players. `onExplain(player)` adds a button to each. */
export function AwardsTable({ report, standings, contacts, onExplain }) {
  const rows = standings ?? awarded(report);
  const some = (test) => rows.some(test);
  const cash = some(standings ? ({ max_cash }) => Number(max_cash) > 0 : hasCertainCash);
  const cents =
    some((player) => hasCertainCash(player) && hasCents(player.min_cash)) ||
    hasCents(report.total_cash);
  // Among the clinched alone, a ribbon would come "1st" while the leaders are still playing.
  const byStanding = standings || some((player) => player.status === "pending");
  const columns = [
    (byStanding || some((player) => player.winner_place)) && {
      title: byStanding ? "Standing" : "Place",
      kind: "brief",
      cell: (player) => (byStanding ? player.place : player.winner_place),
    },
    !report.contest && {
      title: "#",
      kind: "figure brief",
      cell: (player) => player.pairing_number,
    },
    {
      title: "Name",
      kind: "name",
      cell: (player) => html`${player.name}<${Shares} line=${player} />`,
      total: !standings && cash && "Total awarded",
    },
    ...(report.contest ? [] : classColumns(rows)),
    { title: "Score", kind: "figure", cell: (player) => score(player.score) },
    some((player) => player.prize_score != null) && {
      title: "Prize score",
      kind: "figure",
      cell: ({ prize_score }) => prize_score && score(prize_score),
    },
    ...(report.tiebreaks ?? []).map((title, index) => ({
      title,
      kind: "figure soft",
      cell: (player) => player.tiebreaks[index],
    })),
    cash && {
      title: "Cash",
      kind: "figure",
      cell: (player) =>
        hasCertainCash(player)
          ? html`<${Cash} player=${player} cents=${cents} />`
          : Number(player.max_cash) > 0 &&
            html`<span class="soft">${moneyRange(player.min_cash, player.max_cash)}</span>`,
      total: !standings && money(report.total_cash, cents),
    },
    some((player) => player.trophies?.length > 0 || player.sure_of || isSkipped(player)) && {
      title: "Trophy",
      cell: (player) => html`<${Trophies} player=${player} />`,
    },
    some((player) => player.credited_to || player.marks?.some((mark) => mark in MARKS)) && {
      title: "Credited to",
      kind: "prose labelled",
      cell: (player) => html`<${Credit} player=${player} />`,
    },
    contacts && { title: "Contact", cell: (player) => player.contact },
    isDeciding(report) && {
      title: "Status",
      cell: (player) => html`<${Certainty} player=${player} report=${report} />`,
    },
    onExplain && whyColumn(onExplain),
  ];
  return html`<${Table}
    label=${standings ? "Standings" : "Awards"}
    columns=${columns}
    rows=${rows}
  />`;
}
