// A contest's standings: each team's score, who makes it up, and how far it can still move.

import { Messages, TrophiesWon } from "../../shared/awards.js";
import { Empty } from "../../shared/controls.js";
import { listed, moneyRange, score } from "../../shared/format.js";
import { BARRING, isBarring, isDeciding, mayWin } from "../../shared/report.js";
import { contestRule, counting, placeRange, scoreRange } from "../../shared/teams.js";
import { verdictOf } from "../../shared/verdict.js";
import { html } from "../../shared/view.js";
import { Explanation } from "../awards/explanation.js";
import { Certainty, whyColumn } from "../awards/table.js";
import { ExportButton } from "../files/export.js";
import { openDialog } from "../kit/overlays.js";
import { Tag } from "../kit/parts.js";
import { useSearch } from "../kit/search.js";
import { Table } from "../kit/table.js";
import { sectionLink } from "../routes.js";
import { WithReport } from "../section/reading.js";
import { SimilarNames } from "./names.js";

const Team = ({ line }) => html`
  ${line.name}
  <p class="aside small soft">
    ${listed(
      counting(line).map((member) => `${member.name} (${score(member.score)})`),
      6,
    )}
  </p>
`;

const Prize = ({ line, verdict }) => html`
  ${Number(line.max_cash) > 0 && html`<span class="money figure">${moneyRange(line.min_cash, line.max_cash)}${isBarring(line) && "*"} </span>`}
  <${TrophiesWon} player=${line} />
  ${verdict.someTrophy && html`<${Tag} tone="good">${verdict.someTrophy}<//>`}
  ${!line.sure_of_a_trophy && line.possible_trophies?.length > 0 && html`<${Tag}>Trophy possible<//>`}
`;

function Standings({ section, report }) {
  const [found, search] = useSearch("Find a team or player", report.players, (line) =>
    [line, ...line.team.members].map(({ name }) => name).join(" "),
  );
  const [deciding, prizes] = [isDeciding(report), report.players.some(mayWin)];
  const left = report.contest.not_competing.length;
  const columns = [
    { title: "Place", kind: "brief", cell: (line) => line.place },
    { title: "Team", kind: "name", cell: (line) => html`<${Team} line=${line} />` },
    { title: "Score", kind: "figure", cell: (line) => score(line.score) },
    deciding && { title: "Score range", kind: "figure", cell: scoreRange },
    deciding && { title: "Can finish", kind: "figure", cell: placeRange },
    prizes && {
      title: "Prize",
      kind: "prose",
      cell: (line) => html`<${Prize} line=${line} verdict=${verdictOf(line, report)} />`,
    },
    prizes && {
      title: "Status",
      cell: (line) => html`<${Certainty} player=${line} report=${report} />`,
    },
    whyColumn((player) => openDialog(Explanation, { player, report })),
  ];
  const entries = sectionLink(section, "entries");
  if (report.players.length === 0) {
    return html`<${Empty} title="No team competes yet"><a href=${entries}>See the entries</a>.<//>`;
  }
  return html`
    <${Messages}
      report=${{ messages: report.messages.filter(({ audience }) => audience !== "director") }}
    />
    <div class="row spread no-print">
      ${search}<${ExportButton} section=${section} report="standings" />
    </div>
    <${Table} label="Team standings" columns=${columns} rows=${found} />
    ${found.some(isBarring) && html`<p class="small proviso">* ${BARRING}</p>`}
    <p class="small soft">
      ${contestRule(report.contest)}${" "}
      ${left > 0 && html`<a href=${entries}>${left} more ${left > 1 ? "do" : "does"} not compete</a>.`}
    </p>
  `;
}

export const TeamStandings = ({ section }) => html`
  <${SimilarNames} tournament=${section.whole} by=${section.contest.by} />
  <${WithReport} section=${section}>
    ${(report) => html`<${Standings} section=${section} report=${report} />`}
  <//>
`;
