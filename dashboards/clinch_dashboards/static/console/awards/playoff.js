// A playoff for first place: recording its result, and offering one where tiebreaks decide.

import { Button } from "../../shared/controls.js";
import { namesOf } from "../../shared/format.js";
import { playersById } from "../../shared/report.js";
import { html } from "../../shared/view.js";
import { Action, FormDialog, useDialogForm } from "../kit/forms.js";
import { Order } from "../kit/order.js";
import { openDialog, toast } from "../kit/overlays.js";
import { Prompt } from "../kit/parts.js";
import { write } from "../kit/service.js";

/** `players` are in the order of the result, the winner first. */
async function record(section, players) {
  await write("POST", `${section.api}/rulings`, {
    kind: "playoff",
    players: players.map(({ id }) => id),
    reason: "Playoff for first place",
  });
  toast(`${players[0].name} won the playoff. To undo it, withdraw the ruling in the Awards tab.`);
}

/** It starts empty, so that the order of the tiebreaks is never recorded by a stray click. */
function Result({ section, players, least }) {
  const byId = playersById({ players });
  const form = useDialogForm({ players: [] }, (values) =>
    record(
      section,
      values.players.map((id) => byId.get(id)),
    ),
  );
  const chosen = form.values.players;
  return html`
    <${FormDialog}
      title="Record a playoff"
      form=${form}
      action="Record the result"
      disabled=${chosen.length < least}
    >
      <${Order}
        label="The order, winner first"
        adding=${chosen.length > 0 ? "Who came next?" : "Who won?"}
        error=${form.field("players").error}
        options=${new Map(players.map(({ id, name }) => [id, name]))}
        chosen=${chosen}
        onChange=${(order) => form.set({ players: order })}
      />
    <//>
  `;
}

const Open = ({ children, ...props }) =>
  html`<${Button} kind="small" onClick=${() => openDialog(Result, props)}>${children}<//>`;

/** The announced playoff that the section waits for. */
export function Playoff({ section }) {
  const { playoff: players } = section;
  const won = (winner) => html`
    <${Action}
      key=${winner.id}
      kind="small"
      work=${() => record(section, [winner, ...players.filter((each) => each !== winner)])}
    >
      ${winner.name} won
    <//>
  `;
  const actions =
    players.length === 2
      ? players.map(won)
      : html`<${Open} section=${section} players=${players} least=${players.length}>
          Record the result
        <//>`;
  return html`
    <${Prompt} actions=${actions}>
      <strong>${namesOf(players)} play off for first place. </strong>What is at stake waits for the
      result.
    <//>
  `;
}

/** Where none was announced, the director may still hold one. */
export function PlayoffOffer({ section, report }) {
  if (section.locked || !report.tied_for_first?.length) return null;
  const byId = playersById(report);
  const players = report.tied_for_first.map((id) => byId.get(id));
  return html`
    <div class="no-print">
      <${Prompt}
        tone="info"
        actions=${html`<${Open} section=${section} players=${players} least=${2}>
          Record a playoff
        <//>`}
      >
        ${namesOf(players, 6)}${" "} tie for first place, and tiebreaks decide between them.
      <//>
    </div>
  `;
}
