// The players tab: everyone in the section, and whatever about them bears on a prize.

import { Button, Empty } from "../../shared/controls.js";
import { capitalised, count, money, score } from "../../shared/format.js";
import { playersById } from "../../shared/report.js";
import { html, useState } from "../../shared/view.js";
import { IconButton } from "../kit/forms.js";
import { openDialog } from "../kit/overlays.js";
import { Tag } from "../kit/parts.js";
import { useSearch } from "../kit/search.js";
import { Table } from "../kit/table.js";
import { tournamentLink } from "../routes.js";
import { WithFile } from "../section/reading.js";
import { classColumns } from "./columns.js";
import { PlayerEditor } from "./editor.js";
import { ManyPlayers } from "./many.js";
import { MergePlayers } from "./merge.js";
import { LinkRows } from "./reentry.js";
import { kindsOf } from "./teams.js";

const numberOf = (player) => player.pairing_number ?? player.id;

/** `player.live` is the row that has replaced theirs. */
const remarks = (player) =>
  [
    player.live && `Re-entered as #${numberOf(player.live)}`,
    player.entry_weight != null && `Counts as ${player.entry_weight} entries`,
    player.adjustment != null &&
      `${player.adjustment < 0 ? "Less" : "Plus"} ${score(Math.abs(player.adjustment))} by the arbiter`,
    player.withdrawn && "Withdrawn",
    player.ineligible && "No prizes",
    player.limit != null && `Limit ${money(player.limit)}`,
    player.prize_score != null && `Prize score ${score(player.prize_score)}`,
  ].filter(Boolean);

/** The players who are `ticked`, and `box(label, group)`, a checkbox for any group of them. */
function useTicks(players) {
  const [ids, setIds] = useState(new Set());
  function box(label, group) {
    const all = group.length > 0 && group.every(({ id }) => ids.has(id));
    function toggle() {
      const next = new Set(ids);
      group.forEach(({ id }) => (all ? next.delete(id) : next.add(id)));
      setIds(next);
    }
    return html`<input type="checkbox" aria-label=${label} checked=${all} onChange=${toggle} />`;
  }
  return { ticked: players.filter(({ id }) => ids.has(id)), box, clear: () => setIds(new Set()) };
}

function Register({ section, players }) {
  const [found, search] = useSearch("Find a player or tag", players, (player) =>
    [
      player.name,
      ...Object.values(player.teams ?? {}),
      ...(player.tags ?? []),
      ...remarks(player),
    ].join(" "),
  );
  const edit = (player) => openDialog(PlayerEditor, { section, player });
  const { ticked, box, clear } = useTicks(players);
  const withTicked = (dialog) => () =>
    openDialog(dialog, { section, players: ticked, onDone: clear });
  const columns = [
    !section.locked && {
      title: "Tick",
      kind: "tick",
      cell: (player) => box(`Tick ${player.name}`, [player]),
    },
    { title: "#", kind: "figure brief", cell: numberOf },
    { title: "Name", kind: "name", cell: (player) => player.name },
    ...classColumns(players),
    ...kindsOf(players).map((by) => ({ title: capitalised(by), cell: ({ teams }) => teams?.[by] })),
    {
      title: "Tags and limits",
      kind: "prose",
      cell: (player) => [
        ...(player.tags ?? []).map((tag) => html`<${Tag}>${tag}<//>`),
        ...remarks(player).map((remark) => html`<${Tag} tone="warning">${remark}<//>`),
      ],
    },
    !section.locked && {
      title: "Actions",
      kind: "tools",
      cell: (player) =>
        html`<${IconButton}
          icon="edit"
          label="Edit ${player.name}"
          onClick=${() => edit(player)}
        />`,
    },
  ];
  const add = html`<${Button}
    kind="small"
    icon="plus"
    disabled=${section.locked}
    onClick=${() => edit()}
  >
    Add players
  <//>`;
  if (players.length === 0) {
    return html`<${Empty} title="No players yet">
      <p>
        <a href=${tournamentLink(section.tournament, "import")}>Import them from a file</a>, or type
        them in.
      </p>
      ${add}
    <//>`;
  }
  return html`
    <div class="row spread">
      <div class="row">
        ${search}
        ${
          section.locked
            ? html`<span class="soft">${count(found.length, "player")}</span>`
            : html`<label class="check">
                ${box(null, found)}Tick all ${count(found.length, "player")}
              </label>`
        }
      </div>
      ${add}
    </div>
    <${Table} label="Players" columns=${columns} rows=${found} />
    ${
      ticked.length > 0 &&
      !section.locked &&
      html`<div class="save-bar">
        <p><strong>${count(ticked.length, "player")} ticked</strong></p>
        <${Button} kind="quiet" onClick=${clear}>Untick<//>
        ${ticked.length === 2 && html`<${Button} onClick=${withTicked(MergePlayers)}>Merge…<//>`}
        ${ticked.length === 2 && html`<${Button} onClick=${withTicked(LinkRows)}>Re-entry…<//>`}
        <${Button} kind="primary" onClick=${withTicked(ManyPlayers)}>Change…<//>
      </div>`
    }
  `;
}

function withLiveRows(file, replaced) {
  const players = playersById(file);
  return file.players.map((player) => ({ ...player, live: players.get(replaced[player.id]) }));
}

export const Players = ({ section }) => html`
  <${WithFile} section=${section}>
    ${(file, { replaced }) => html`<${Register} section=${section} players=${withLiveRows(file, replaced)} />`}
  <//>
`;
