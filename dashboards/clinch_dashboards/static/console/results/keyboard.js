// Result entry by keyboard: the board's number, a look at the names, and one key.

import { html, useEffect, useRef, useState } from "../../shared/view.js";
import { Whole } from "../kit/forms.js";
import { enter } from "./outbox.js";
import { Pad, openResult } from "./pad.js";
import { ORDINARY, resultName } from "./words.js";

/** Where the file gave no colours, the first name in a game may well have had Black. */
const Keys = ({ colours }) => html`
  <div class="keys stack tight soft small">
    <p>Type a board number, check the names, then press one key.</p>
    <p class="row">
      <span><kbd>W</kbd> or <kbd>+</kbd> ${colours ? "White" : "first name"} wins</span>
      <span><kbd>D</kbd> or <kbd>*</kbd> draw</span>
      <span><kbd>B</kbd> or <kbd>-</kbd> ${colours ? "Black" : "second name"} wins</span>
      <span><kbd>F</kbd> forfeits</span>
      <span><kbd>U</kbd> undo</span>
    </p>
  </div>
  <p class="soft small thumbs">Type a board number, or tap a board below.</p>
`;

/** A digit typed anywhere else on the page starts a board number. */
function useDigits(holder) {
  useEffect(() => {
    const focus = () => holder.current.querySelector("input").focus();
    const pressed = ({ key, target }) =>
      /^\d$/.test(key) && !target.closest("input, select, textarea, dialog") && focus();
    if (matchMedia("(pointer: fine)").matches) focus();
    addEventListener("keydown", pressed);
    return () => removeEventListener("keydown", pressed);
  }, []);
}

// When a dialog closes, Chromium gives the focus back but not the caret, and typing is lost.
const takeCaret = (event) => event.target.select();

export function KeyboardEntry({ section, games, onUndo }) {
  const [number, setNumber] = useState("");
  const holder = useRef(null);
  useDigits(holder);
  const game = games.find(({ board }) => board === Number(number));

  function choose(result) {
    setNumber("");
    if (!game.result) enter(section, game, result);
    else if (game.result !== result) openResult({ section, game, result });
  }

  function act(key, input) {
    const ordinary = ORDINARY.find(({ keys }) => keys.includes(key));
    if (key === "escape") setNumber("");
    else if (key === "u") onUndo();
    // The next number then replaces the wrong one, where it would have been added to it.
    else if (!game) input.select();
    else if (ordinary) choose(ordinary.result);
    else if (key === "f") {
      setNumber("");
      openResult({ section, game, unusual: true });
    }
  }

  function pressed(event) {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || !/^(\D|escape)$/.test(key)) return;
    event.preventDefault();
    if (!event.repeat) act(key, event.target);
  }

  return html`
    <div class="card entry" ref=${holder}>
      <${Whole}
        label="Board"
        autocomplete="off"
        maxlength="5"
        value=${number}
        onInput=${(event) => setNumber(event.target.value)}
        onKeyDown=${pressed}
        onFocus=${takeCaret}
      />
      <div aria-live="polite">
        ${
          game
            ? html`<${Pad}
                hints
                game=${game}
                chosen=${game.result ?? undefined}
                onChoose=${choose}
              />`
            : number
              ? html`<p class="field-error">This round has no board ${number}.</p>`
              : html`<${Keys} colours=${games.every((each) => each.colours !== false)} />`
        }
        ${
          game?.result &&
          html`<span class="visually-hidden">Already entered: ${resultName(game.result)}</span>`
        }
      </div>
    </div>
  `;
}
