// The players tab: everyone in the section, and whatever about them bears on a prize.

import { Button, Empty } from "../../shared/controls.js";
import { count, money, score } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { IconButton } from "../kit/forms.js";
import { openDialog } from "../kit/overlays.js";
import { Table, Tag, useSearch } from "../kit/parts.js";
import { tournamentLink } from "../routes.js";
import { WithFile } from "../section/reading.js";
import { classColumns } from "./columns.js";
import { PlayerEditor } from "./editor.js";

const remarks = (player) =>
  [
    player.withdrawn && "Withdrawn",
    player.ineligible && "No prizes",
    player.limit != null && `Limit ${money(player.limit)}`,
    player.prize_score != null && `Prize score ${score(player.prize_score)}`,
  ].filter(Boolean);

function Register({ section, players }) {
  const [found, search] = useSearch("Find a player or tag", players, (player) =>
    [player.name, ...(player.tags ?? []), ...remarks(player)].join(" "),
  );
  const edit = (player) => openDialog(PlayerEditor, { section, player });
  const columns = [
    { title: "#", kind: "figure brief", cell: (player) => player.pairing_number ?? player.id },
    { title: "Name", kind: "name", cell: (player) => player.name },
    ...classColumns(players),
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
      <div class="row">${search}<span class="soft">${count(found.length, "player")}</span></div>
      ${add}
    </div>
    <${Table} label="Players" columns=${columns} rows=${found} />
  `;
}

export const Players = ({ section }) => html`
  <${WithFile} section=${section}>
    ${({ players }) => html`<${Register} section=${section} players=${players} />`}
  <//>
`;
