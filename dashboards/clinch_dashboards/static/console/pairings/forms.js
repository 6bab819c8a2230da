// Typing in a game or a bye. `path` is the round's.

import { Button, Check } from "../../shared/controls.js";
import { html } from "../../shared/view.js";
import { Form, FormDialog, Select, Whole, useDialogForm, useForm } from "../kit/forms.js";
import { write } from "../kit/service.js";
import { PlayerSelect } from "../players/choosing.js";

const BYES = [
  ["1", "Full point"],
  ["0.5", "Half point"],
  ["0", "No points"],
];

const DOUBLE_BYES = [
  ["2", "2 points"],
  ["1.5", "1½ points"],
  ["1", "1 point"],
  ["0.5", "Half a point"],
  ["0", "No points"],
];

const Sides = ({ form, players }) => html`
  <${PlayerSelect} label="White" required players=${players} ...${form.field("white")} />
  <${PlayerSelect} label="Black" required players=${players} ...${form.field("black")} />
`;

export function NewGame({ path, games, free, double }) {
  const next = Math.max(0, ...games.map(({ board }) => board)) + 1;
  const form = useForm({ board: "", white: "", black: "" }, async ({ board, ...sides }) => {
    if (games.some((game) => game.board === Number(board)))
      throw new Error(`Board ${board} already has a game.`);
    await write("PUT", `${path}/boards/${encodeURIComponent(board ?? next)}`, sides);
    form.set({ board: "", white: "", black: "" });
  });
  return html`
    <${Form} form=${form} action=${double ? "Add both games" : "Add the game"}>
      <${Sides} form=${form} players=${free} />
      <${Whole} label="Board" placeholder=${next} ...${form.field("board")} />
    <//>
  `;
}

export function ChangeGame({ path, game, players }) {
  const form = useDialogForm({ white: game.white.id, black: game.black.id }, (sides) =>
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

export function NewBye({ path, free, double }) {
  const full = double ? "2" : "1";
  const form = useForm({ player: "", points: full }, async ({ player, points, unasked }) => {
    const requested = unasked && points !== full ? false : null;
    await write("PUT", `${path}/byes/${player}`, { points, requested });
    form.set({ player: "" });
  });
  return html`
    <${Form} form=${form} action="Add the bye" kind="">
      <${PlayerSelect} label="Player" required players=${free} ...${form.field("player")} />
      <${Select} label="Worth" options=${double ? DOUBLE_BYES : BYES} ...${form.field("points")} />
      ${form.values.points !== full && html`<${Check} label="Given by the pairing, not asked for" ...${form.check("unasked")} />`}
    <//>
  `;
}
