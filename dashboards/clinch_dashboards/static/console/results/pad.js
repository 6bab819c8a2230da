// Choosing one game's result, with the players' names in sight.

import { Piece, boardName } from "../../shared/awards.js";
import { Button } from "../../shared/controls.js";
import { html } from "../../shared/view.js";
import { FormDialog, Modal, Reason, typed, useDialogForm } from "../kit/forms.js";
import { closeDialog, openDialog } from "../kit/overlays.js";
import { More } from "../kit/parts.js";
import { enter } from "./outbox.js";
import { ORDINARY, UNUSUAL, meaning, resultName } from "./words.js";

const NO_COLOURS = "The file gave no colours. Go by who won, not by the slip’s 1–0 or 0–1.";

export const Side = ({ game, side }) => html`
  <span class="seat">
    <${Piece} game=${game} side=${side} /><strong>${game[side].name} </strong>
    <span class="soft small figure">${game[side].rating}</span>
  </span>
`;

const Versus = ({ game }) => html`
  <p class="versus">
    <${Side} game=${game} side="white" />
    <span class="soft small">v</span>
    <${Side} game=${game} side="black" />
  </p>
`;

// A choice can open under the finger that tapped a board, so half of a double tap chooses nothing.
const Choice = ({ game, result, hint, chosen, onChoose }) => html`
  <${Button}
    kind="result-choice"
    aria-pressed=${chosen === undefined ? null : chosen === result}
    onClick=${(event) => event.detail < 2 && onChoose(result)}
  >
    <strong class="figure">${resultName(result)}</strong>
    <span class="small">${meaning(game, result)}</span>
    ${hint && html`<kbd aria-hidden="true">${hint.toUpperCase()}</kbd>`}
  <//>
`;

/** With `hints` it shows the keys; without, it offers the other results, unfolded if `unusual`. */
export const Pad = ({ hints, unusual, ...choice }) => html`
  <div class="stack tight">
    <${Versus} game=${choice.game} />
    ${choice.game.colours === false && html`<p class="small proviso">${NO_COLOURS}</p>`}
    <div class="pad">
      ${ORDINARY.map(
        ({ result, keys }) =>
          html`<${Choice} result=${result} hint=${hints && keys[0]} ...${choice} />`,
      )}
    </div>
    ${
      !hints &&
      html`<${More}
        title="Forfeits and other results"
        open=${unusual || UNUSUAL.includes(choice.chosen)}
      >
        <div class="pad">
          ${UNUSUAL.map((result) => html`<${Choice} result=${result} ...${choice} />`)}
        </div>
      <//>`
    }
  </div>
`;

function FirstResult({ section, game, unusual }) {
  function choose(result) {
    enter(section, game, result);
    closeDialog();
  }
  return html`<${Modal} title=${boardName(game)}>
    <${Pad} game=${game} unusual=${unusual} onChoose=${choose}
  /><//>`;
}

function Correction({ section, game, result = game.result, unusual, onEntered }) {
  function correct(values) {
    enter(section, game, values.result, { reason: values.reason });
    onEntered?.();
  }
  const form = useDialogForm({ result, reason: "" }, correct);
  function clear({ currentTarget: button }) {
    if (!button.form.reportValidity()) return;
    correct(typed({ ...form.values, result: null }));
    closeDialog();
  }
  const chosen = form.values.result;
  const author = game.entered_by && `, entered by ${game.entered_by}`;
  return html`
    <${FormDialog}
      title="Correct ${boardName(game).toLowerCase()}"
      form=${form}
      disabled=${chosen === game.result}
      action=${chosen === game.result ? "Choose another result" : `Change to ${resultName(chosen)}`}
      others=${html`<${Button} kind="quiet" onClick=${clear}>Clear the result<//>`}
    >
      <p>It stands at ${resultName(game.result)}${author}.</p>
      <${Pad}
        game=${game}
        unusual=${unusual}
        chosen=${chosen}
        onChoose=${(each) => form.set({ result: each })}
      />
      <${Reason} form=${form} />
    <//>
  `;
}

/** Asks for the result of `game`; where it has one, for a correction and its reason. */
export const openResult = (props) =>
  openDialog(props.game.result ? Correction : FirstResult, props);
