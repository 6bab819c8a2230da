// The pairings tab: games and byes typed in by hand, where no pairing program's file brings them.

import { Button, Empty } from "../../shared/controls.js";
import { capitalised, count, score } from "../../shared/format.js";
import { playersById } from "../../shared/report.js";
import { html, useState } from "../../shared/view.js";
import {
  Form,
  FormDialog,
  IconButton,
  Select,
  Whole,
  useDialogForm,
  useForm,
} from "../kit/forms.js";
import { openDialog } from "../kit/overlays.js";
import { Panel } from "../kit/parts.js";
import { write } from "../kit/service.js";
import { Table } from "../kit/table.js";
import { Side } from "../results/pad.js";
import { resultName } from "../results/words.js";
import { sectionLink } from "../routes.js";
import { WithFile } from "../section/reading.js";
import { RoundChooser } from "../section/round-chooser.js";
import { PlayerSelect } from "./choosing.js";

const BYES = [
  ["1", "Full point"],
  ["0.5", "Half point"],
  ["0", "No points"],
];

const Sides = ({ form, players }) => html`
  <${PlayerSelect} label="White" required players=${players} ...${form.field("white")} />
  <${PlayerSelect} label="Black" required players=${players} ...${form.field("black")} />
`;

function NewGame({ path, games, free }) {
  const next = Math.max(0, ...games.map(({ board }) => board)) + 1;
  const form = useForm({ board: "", white: "", black: "" }, async ({ board, ...sides }) => {
    if (games.some((game) => game.board === Number(board)))
      throw new Error(`Board ${board} already has a game.`);
    await write("PUT", `${path}/boards/${encodeURIComponent(board ?? next)}`, sides);
    form.set({ board: "", white: "", black: "" });
  });
  return html`
    <${Form} form=${form} action="Add the game">
      <${Sides} form=${form} players=${free} />
      <${Whole} label="Board" placeholder=${next} ...${form.field("board")} />
    <//>
  `;
}

function ChangeGame({ path, game, players }) {
  const form = useDialogForm({ white: game.white, black: game.black }, (sides) =>
    write("PUT", `${path}/boards/${game.board}`, sides),
  );
  const swap = () => form.set({ white: form.values.black, black: form.values.white });
  return html`
    <${FormDialog}
      title="Board ${game.board}"
      form=${form}
      action="Save"
      others=${html`<${Button} kind="quiet" onClick=${swap}>Swap colours<//>`}
    >
      <${Sides} form=${form} players=${players} />
    <//>
  `;
}

function NewBye({ path, free }) {
  const form = useForm({ player: "", points: "1" }, async ({ player, points }) => {
    await write("PUT", `${path}/byes/${player}`, { points });
    form.set({ player: "" });
  });
  return html`
    <${Form} form=${form} action="Add the bye" kind="">
      <${PlayerSelect} label="Player" required players=${free} ...${form.field("player")} />
      <${Select} label="Worth" options=${BYES} ...${form.field("points")} />
    <//>
  `;
}

function Rounds({ section, file }) {
  const latest = file.games.reduce((most, game) => Math.max(most, game.round), 0);
  const [round, setRound] = useState(latest || 1);
  const path = `${section.api}/rounds/${round}`;
  const players = playersById(file);
  const games = file.games
    .filter((game) => game.round === round)
    .sort((one, other) => one.board - other.board);
  const byes = file.byes.filter((bye) => bye.round === round);
  const seated = new Set([
    ...games.flatMap((game) => [game.white, game.black]),
    ...byes.map((bye) => bye.player),
  ]);
  const free = file.players.filter((player) => !seated.has(player.id) && !player.withdrawn);
  // A bye for no points only says "not paired", and gives way to a game.
  const absent = byes
    .filter((bye) => Number(bye.points) === 0)
    .map((bye) => players.get(bye.player));
  const pairable = [...free, ...absent.filter((player) => !player.withdrawn)];
  const editable = !section.locked;

  const named = (game) => ({
    ...game,
    white: players.get(game.white),
    black: players.get(game.black),
  });
  const change = (game) =>
    openDialog(ChangeGame, {
      path,
      game,
      players: [...pairable, players.get(game.white), players.get(game.black)],
    });
  const gameColumns = [
    { title: "Board", kind: "figure brief", cell: (game) => game.board },
    ...["white", "black"].map((side, index) => ({
      title: games.every((game) => game.colours !== false)
        ? capitalised(side)
        : ["Player", "Opponent"][index],
      kind: "name",
      cell: (game) => html`<${Side} game=${named(game)} side=${side} />`,
    })),
    { title: "Result", cell: (game) => game.result && resultName(game.result) },
    editable && {
      title: "Actions",
      kind: "tools",
      cell: (game) =>
        !game.result &&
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
  const byeColumns = [
    { title: "Bye or absence", kind: "name", cell: (bye) => players.get(bye.player).name },
    { title: "Points", kind: "figure", cell: (bye) => score(bye.points) },
    editable && {
      title: "Actions",
      kind: "tools",
      cell: ({ player }) =>
        html`<${IconButton}
          icon="remove"
          label="Remove the bye of ${players.get(player).name}"
          work=${() => write("DELETE", `${path}/byes/${player}`)}
        />`,
    },
  ];
  const unknown = games.some((game) => game.board_assigned);

  return html`
    <div class="row">
      <${RoundChooser}
        round=${round}
        last=${file.rounds ?? Math.max(latest + 1, round)}
        onChange=${setRound}
      />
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
          unknown &&
          html`<p class="soft small">The file gave no board numbers, so these are assigned.</p>`
        }
        ${
          games.length > 0
            ? html`<${Table}
                label="Games"
                columns=${gameColumns}
                rows=${games}
                keyOf=${(game) => game.board}
              />`
            : html`<${Empty} title="Round ${round} has no games yet" />`
        }
        ${
          byes.length > 0 &&
          html`<${Table}
            label="Byes"
            columns=${byeColumns}
            rows=${byes}
            keyOf=${(bye) => bye.player}
          />`
        }
      </div>
      ${
        editable &&
        (free.length > 0 || pairable.length > 1) &&
        html`<div class="stack leading" key=${round}>
          ${
            pairable.length > 1 &&
            html`<${Panel} title="Pair two players">
              <${NewGame} path=${path} games=${games} free=${pairable} />
            <//>`
          }
          ${
            free.length > 0 &&
            html`<${Panel} title="Give a bye"><${NewBye} path=${path} free=${free} /><//>`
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
