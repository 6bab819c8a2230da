// The pairings tab: games and byes typed in by hand, where no pairing program's file brings them.

import { Empty } from "../../shared/controls.js";
import { count, score } from "../../shared/format.js";
import { playersById } from "../../shared/report.js";
import { html, useState } from "../../shared/view.js";
import { Confirm, IconButton } from "../kit/forms.js";
import { openDialog } from "../kit/overlays.js";
import { Panel } from "../kit/parts.js";
import { useSearch } from "../kit/search.js";
import { write } from "../kit/service.js";
import { Table } from "../kit/table.js";
import { byBoard } from "../results/matches.js";
import { Side } from "../results/pad.js";
import { resultName } from "../results/words.js";
import { sectionLink } from "../routes.js";
import { WithFile } from "../section/reading.js";
import { RoundChooser } from "../section/round-chooser.js";
import { ChangeGame, NewBye, NewGame } from "./forms.js";

/** `pairable` are those who could take a seat. */
function Games({ path, games, pairable, editable }) {
  const begun = (game) => [game.result].flat().some(Boolean);
  const change = (game) =>
    openDialog(ChangeGame, {
      path,
      game,
      players: [...pairable, game.white, game.black],
    });
  const seat = (side, title) => ({
    title,
    kind: "name",
    cell: (game) => html`<${Side} game=${game} side=${side} />`,
  });
  const colours = games.every((game) => game.colours !== false);
  const columns = [
    { title: "Board", kind: "figure brief first", cell: (game) => game.board },
    seat("white", colours ? "White" : "Player"),
    seat("black", colours ? "Black" : "Opponent"),
    { title: "Result", cell: (game) => begun(game) && resultName(game.result, game) },
    editable && {
      title: "Actions",
      kind: "tools",
      cell: (game) =>
        !begun(game) &&
        html`
          <${IconButton}
            icon="edit"
            label="Change board ${game.board}"
            onClick=${() => change(game)}
          />
          <${IconButton}
            icon="remove"
            label="Remove board ${game.board}"
            work=${() => write("DELETE", `${path}/boards/${game.board}`)}
          />
        `,
    },
  ];
  return html`
    ${
      games.some((game) => game.board_assigned) &&
      html`<p class="soft small">The file gave no board numbers, so these are assigned.</p>`
    }
    <${Table} label="Games" columns=${columns} rows=${games} keyOf=${(game) => game.board} />
  `;
}

/** A bye for no points only says "not paired", so it goes unasked. */
function RemoveBye({ path, bye, name }) {
  const remove = () => write("DELETE", `${path}/byes/${bye.player}`);
  const confirm = () =>
    openDialog(Confirm, {
      title: `Remove the bye of ${name}?`,
      text: `Their score loses the ${score(bye.points)} that it gives in round ${bye.round}.`,
      action: "Remove",
      onConfirm: remove,
    });
  const press = Number(bye.points) > 0 ? { onClick: confirm } : { work: remove };
  return html`<${IconButton} icon="remove" label="Remove the bye of ${name}" ...${press} />`;
}

function Byes({ path, byes, players, editable }) {
  const columns = [
    {
      title: "Bye or absence",
      kind: "name",
      cell: (bye) =>
        players.get(bye.player).name + (bye.requested === false ? " (by the pairing)" : ""),
    },
    { title: "Points", kind: "figure", cell: (bye) => score(bye.points) },
    editable && {
      title: "Actions",
      kind: "tools",
      cell: (bye) =>
        html`<${RemoveBye} path=${path} bye=${bye} name=${players.get(bye.player).name} />`,
    },
  ];
  return html`
    <${Table} label="Byes" columns=${columns} rows=${byes} keyOf=${(bye) => bye.player} />
  `;
}

function Rounds({ section, file }) {
  const latest = file.games.reduce((most, game) => Math.max(most, game.round), 0);
  const [round, setRound] = useState(latest || 1);
  const path = `${section.api}/rounds/${round}`;
  const players = playersById(file);
  const double = file.games_per_round === 2;
  const games = byBoard(
    file.games
      .filter((game) => game.round === round)
      .map((game) => ({
        game: 1,
        ...game,
        white: players.get(game.white),
        black: players.get(game.black),
      }))
      .sort((one, other) => one.board - other.board || one.game - other.game),
  );
  const byes = file.byes.filter((bye) => bye.round === round);
  const [found, search] = useSearch(
    "Find a player",
    games,
    ({ white, black }) => `${white.name} ${black.name}`,
  );
  const seated = new Set([
    ...games.flatMap((game) => [game.white.id, game.black.id]),
    ...byes.map((bye) => bye.player),
  ]);
  const playing = (player) => !player.withdrawn && !player.replaced_by;
  const free = file.players.filter((player) => !seated.has(player.id) && playing(player));
  // A bye for no points only says "not paired", and gives way to a game.
  const absent = byes
    .filter((bye) => Number(bye.points) === 0)
    .map((bye) => players.get(bye.player));
  const pairable = [...free, ...absent.filter(playing)];
  const editable = !section.locked;
  const table = { path, players, editable };

  return html`
    <div class="row">
      <${RoundChooser}
        round=${round}
        last=${file.rounds ?? Math.max(latest + 1, round)}
        onChange=${setRound}
      />
      ${games.length > 0 && search}
      <span class="soft">
        ${
          free.length > 0
            ? `${count(free.length, "player has", "players have")} no game or bye.`
            : "Everyone has a game or a bye."
        }
      </span>
    </div>
    <div class="columns">
      <div class="stack">
        ${
          games.length > 0
            ? html`<${Games} games=${found} pairable=${pairable} ...${table} />`
            : html`<${Empty} title="Round ${round} has no games yet" />`
        }
        ${byes.length > 0 && html`<${Byes} byes=${byes} ...${table} />`}
      </div>
      ${
        editable &&
        (free.length > 0 || pairable.length > 1) &&
        html`<div class="stack leading" key=${round}>
          ${
            pairable.length > 1 &&
            html`<${Panel} title="Pair two players">
              <${NewGame} path=${path} games=${games} free=${pairable} double=${double} />
            <//>`
          }
          ${
            free.length > 0 &&
            html`<${Panel} title="Give a bye"
              ><${NewBye} path=${path} free=${free} double=${double}
            /><//>`
          }
        </div>`
      }
    </div>
  `;
}

export const Pairings = ({ section }) => html`
  <${WithFile} section=${section}>
    ${(file) =>
      file.players.length > 0
        ? html`<${Rounds} section=${section} file=${file} />`
        : html`<${Empty} title="Nobody to pair yet">
            <a href=${sectionLink(section, "players")}>Add the players</a> first.
          <//>`}
  <//>
`;
