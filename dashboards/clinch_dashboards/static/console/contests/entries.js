// Who is entered in a contest: its teams, why any does not compete, and the players with no team.

import { Button } from "../../shared/controls.js";
import { count, namesOf } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { IconButton } from "../kit/forms.js";
import { openDialog } from "../kit/overlays.js";
import { Prompt } from "../kit/parts.js";
import { useSearch } from "../kit/search.js";
import { Loaded } from "../kit/service.js";
import { Table } from "../kit/table.js";
import { sectionLink } from "../routes.js";
import { WithReport } from "../section/reading.js";
import { RenameTeams, SimilarNames } from "./names.js";
import { Pairs } from "./pairs.js";
import { WithContest, useTeams } from "./reading.js";

/** Those that do not compete come first, each with its `why`. */
const enteredIn = (report) => [
  ...report.contest.not_competing,
  ...report.players
    .map(({ id, name, team }) => ({ id, name, members: team.members }))
    .sort((one, other) => one.name.localeCompare(other.name, undefined, { numeric: true })),
];

function Unattached({ section, players }) {
  const { by } = section.contest;
  const left = players.filter(({ teams }) => !Object.hasOwn(teams, by));
  const links = section.whole.sections
    .filter(({ id }) => left.some((player) => player.section === id))
    .map(
      (each) => html`<${Button} kind="small" href=${sectionLink(each, "players")}>${each.name}<//>`,
    );
  return (
    left.length > 0 &&
    html`<${Prompt} tone="info" actions=${links}>
      ${count(left.length, "player has", "players have")} no ${by}:${" "} ${namesOf(left, 5)}. To
      give one, tick them in their section’s list.
    <//>`
  );
}

function Teams({ section, entered, players }) {
  const {
    whole: tournament,
    contest: { by },
  } = section;
  const [found, search] = useSearch("Find a team or player", entered, (team) =>
    [team, ...team.members].map(({ name }) => name).join(" "),
  );
  const columns = [
    { title: "Team", kind: "name", cell: ({ name }) => name },
    { title: "Players", kind: "figure", cell: ({ members }) => members.length },
    {
      title: "Members",
      kind: "prose",
      cell: ({ members, why }) => html`
        ${namesOf(members, 8)} ${why && html`<p class="small proviso">Does not compete. ${why}</p>`}
      `,
    },
    !section.locked && {
      title: "Actions",
      kind: "tools",
      cell: ({ name }) =>
        html`<${IconButton}
          icon="edit"
          label="Rename ${name}"
          onClick=${() => openDialog(RenameTeams, { tournament, by, names: [name] })}
        />`,
    },
  ];
  return html`
    <${SimilarNames} tournament=${tournament} by=${by} />
    <${Unattached} section=${section} players=${players} />
    ${entered.length > 0 && html`${search}<${Table} label="Teams" columns=${columns} rows=${found} />`}
  `;
}

export function Entries({ section }) {
  const source = useTeams(section.whole);
  const show = (contest, report, { players }) =>
    html`<${contest.mixed ? Pairs : Teams}
      section=${section}
      entered=${enteredIn(report)}
      players=${players.filter((player) => section.contest.sections.includes(player.section))}
    />`;
  return html`
    <${WithContest} section=${section}>
      ${(contest) =>
        html`<${WithReport} section=${section}>
          ${(report) => html`<${Loaded} source=${source}>${(teams) => show(contest, report, teams)}<//>`}
        <//>`}
    <//>
  `;
}
