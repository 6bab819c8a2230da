// Choosing one game's result, with the players' names in sight.

import { Piece } from "../../shared/awards.js";
import { Button } from "../../shared/controls.js";
import { html, useRef } from "../../shared/view.js";
import { FormDialog, Modal, Reason, typed, useDialogForm } from "../kit/forms.js";
import { closeDialog, openDialog } from "../kit/overlays.js";
import { More } from "../kit/parts.js";
import { enter } from "./outbox.js";
import { isLooseCharacter, usePause } from "./pause.js";
import { BRIEF_PAUSE, keyed } from "./typing.js";
import { KEYS, ORDINARY, UNUSUAL, meaning, placeName, resultName } from "./words.js";

const NO_COLOURS = "The file gave no colours. Go by who won, not by the slip’s 1–0 or 0–1.";

export const Side = ({ game, side }) => html`
  <span class="seat">
    <${Piece} game=${game} side=${side} /><strong>${game[side].name} </strong>
    <span class="soft small figure">${game[side].rating}</span>
  </span>
`;

export const NoColours = ({ game }) =>
  game.colours === false && html`<p class="small proviso">${NO_COLOURS}</p>`;

export const Versus = ({ game }) => html`
  <p class="versus">
    <${Side} game=${game} side="white" />
    <span class="soft small">v</span>
    <${Side} game=${game} side="black" />
  </p>
`;

// A choice can open under the finger that tapped a board, so half of a double tap chooses nothing.
export const Choice = ({ game, result, hint, chosen, onChoose }) => html`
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

/** In a dialog, a key chooses its result unless more typing follows. `pressed` came before it. */
function useKeys(pressed, onChoose) {
  const pause = usePause();
  const typing = useRef("");
  function settle() {
    const result = keyed(pressed + typing.current);
    typing.current = "";
    if (result) onChoose(result);
  }
  return (event) => {
    if (event.key === "Enter" && typing.current) {
      event.preventDefault();
      pause.hurry();
    } else if (isLooseCharacter(event)) {
      typing.current += event.key.toLowerCase();
      pause.after(BRIEF_PAUSE, settle);
    }
  };
}

export const Choices = ({ results, pressed = "", keyless, ...choice }) => html`
  <div class="pad">
    ${results.map((result) => {
      const [keys] = KEYS[result];
      const hint = !keyless && keys.startsWith(pressed) && keys.slice(pressed.length);
      return html`<${Choice} result=${result} hint=${hint} ...${choice} />`;
    })}
  </div>
`;

/** The names and the ordinary results, above any `children`. */
export const Pad = ({ children, ...choice }) => html`
  <div class="stack tight">
    <${Versus} game=${choice.game} />
    <${NoColours} game=${choice.game} />
    <${Choices} results=${ORDINARY} ...${choice} />
    ${children}
  </div>
`;

/** Every result, with its keys. It is `unusual` where F opened it: the keys then go on from F. */
function WholePad({ unusual, focused, ...choice }) {
  const pressed = unusual ? "f" : "";
  const onKeyDown = useKeys(pressed, choice.onKey ?? choice.onChoose);
  return html`
    <div class="whole-pad" tabindex="-1" autofocus=${focused} onKeyDown=${onKeyDown}>
      <${Pad} pressed=${pressed} ...${choice}>
        <${More}
          title="Forfeits and other results"
          open=${unusual || UNUSUAL.includes(choice.chosen)}
        >
          <${Choices} results=${UNUSUAL} pressed=${pressed} ...${choice} />
        <//>
      <//>
    </div>
  `;
}

function FirstResult({ section, game, unusual, why }) {
  function choose(result) {
    enter(section, game, result);
    closeDialog();
  }
  return html`<${Modal} title=${placeName(game)}>
    ${why && html`<p>${why}</p>`}
    <${WholePad} focused game=${game} unusual=${unusual} onChoose=${choose}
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
  function chooseByKey(each) {
    form.set({ result: each });
    document.querySelector("dialog input").focus();
  }
  const chosen = form.values.result;
  const author = game.entered_by && `, entered by ${game.entered_by}`;
  return html`
    <${FormDialog}
      title="Correct ${placeName(game).toLowerCase()}"
      form=${form}
      disabled=${chosen === game.result}
      action=${chosen === game.result ? "Choose another result" : `Change to ${resultName(chosen)}`}
      others=${html`<${Button} kind="quiet" onClick=${clear}>Clear the result<//>`}
    >
      <p>It stands at ${resultName(game.result)}${author}.</p>
      <${WholePad}
        game=${game}
        unusual=${unusual}
        focused=${Boolean(unusual)}
        chosen=${chosen}
        onKey=${chooseByKey}
        onChoose=${(each) => form.set({ result: each })}
      />
      <${Reason} form=${form} />
    <//>
  `;
}

/** Asks for the result of `game`; where it has one, for a correction and its reason. */
export const openResult = (props) =>
  openDialog(props.game.result ? Correction : FirstResult, props);
