// Result entry by keyboard: the board's number, a look at the names, and one key or the result.

import { classes, html, useLayoutEffect, useRef, useState } from "../../shared/view.js";
import { Whole } from "../kit/forms.js";
import { toast } from "../kit/overlays.js";
import { MatchPad, enterMatch, openBoard } from "./match-pad.js";
import { SCORES, nextOpen } from "./matches.js";
import { enter } from "./outbox.js";
import { Pad, openResult } from "./pad.js";
import { isLooseCharacter, usePause } from "./pause.js";
import { BRIEF_PAUSE, read } from "./typing.js";
import { resultName } from "./words.js";

/** Where the file gave no colours, the first name in a game may well have had Black. */
const Keys = ({ colours, double }) => html`
  <div class="keys stack tight soft small">
    <p>Type a board number and check the names. Then press one key, or a space and the result.</p>
    ${double && html`<p>That is for the board’s next game. For both, type 3 2-0, 3 1.5-.5 or 3 1-1.</p>`}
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

const DOUBTS = {
  no_board: "Nothing is saved. Type the board’s number first, as in 3 1-0. Esc starts again.",
  stray: "Nothing is saved. Type a board and a key or a result, as in 3 1-0. Esc starts again.",
  held: "Nothing is saved yet. Go on with this board’s key, or press Esc to start again.",
};

/** What the box would do with what it holds, where the pad does not show that. */
function Outlook({ reading: { steps, board, doubt }, game, due }) {
  if (board !== undefined && !game)
    return html`<p class="field-error">This round has no board ${board}.</p>`;
  if (doubt) return html`<p class=${game ? "soft small" : "field-error"}>${DOUBTS[doubt]}</p>`;
  const { undo, result } = steps?.at(-1) ?? {};
  if (undo) return html`<p>${due ? "Undoing your last entry…" : "Press Enter to undo."}</p>`;
  return (
    result &&
    !due &&
    html`<p class="small proviso">Press Enter for ${resultName(result)} on board ${board}.</p>`
  );
}

/** Whatever is typed elsewhere on the page goes into the box, so its keys work after a click. */
function useLooseTyping(holder) {
  useLayoutEffect(() => {
    const focus = () => holder.current.querySelector("input").focus();
    const pressed = (event) =>
      isLooseCharacter(event) && !document.querySelector("dialog[open]") && focus();
    if (matchMedia("(pointer: fine)").matches) focus();
    addEventListener("keydown", pressed);
    return () => removeEventListener("keydown", pressed);
  }, []);
}

// When a dialog closes, Chromium gives the focus back but not the caret, and typing is lost.
const takeCaret = (event) => event.target.select();

/** False where it has to ask first. */
function choose(section, game, result, latest) {
  if (game.games) return chooseInMatch(section, game, result, latest);
  const asks = !result || (game.result && game.result !== result);
  if (asks) openResult({ section, game, result, unusual: !result });
  else if (!game.result) enter(section, game, result);
  return !asks;
}

/** The same entry twice running may be meant for the board's other game, or be the first again. */
const repeats = (latest, game, result) =>
  latest &&
  !latest.undoes &&
  latest.result === result &&
  latest.game.round === game.round &&
  latest.game.board === game.board &&
  latest.game.game !== game.game;

const REPEATED =
  "You have just entered that for this board’s other game. If this one is over too, choose its result.";

/** A single result is for the next open game, which the entry then names. */
function chooseInMatch(section, match, result, latest) {
  if (SCORES.includes(result)) return enterMatch(section, match, result);
  const game = nextOpen(match);
  if (!game) openBoard({ section, game: match });
  else if (repeats(latest, game, result)) openResult({ section, game, why: REPEATED });
  else return choose(section, game, result);
  return false;
}

/** `now()` gives the round's `games`, the `latest` entry and its `undo`, as they are just then. */
export function KeyboardEntry({ section, now, double }) {
  const [box, setBox] = useState({ text: "" });
  const holder = useRef(null);
  // Keys can come faster than the page is drawn.
  const latest = useRef({ text: "" });
  latest.current.now = now;
  const gameOn = (number) => latest.current.now().games.find(({ board }) => board === number);
  const pause = usePause({ finish: true });
  useLooseTyping(holder);

  function show(text, more) {
    pause.drop();
    const input = holder.current?.querySelector("input");
    if (input && input.value !== text) input.value = text;
    latest.current = { now: latest.current.now, text, at: Date.now(), ...more };
    setBox(latest.current);
  }

  function undo() {
    const work = latest.current.now().undo;
    if (work) work();
    else toast("There is nothing to undo. To change a result, open its board.", "info");
    return true;
  }

  function run({ steps, next = "" }) {
    const { text } = latest.current;
    const before = latest.current.now().latest;
    // Emptied first, since a dialog that opens takes the focus and so hurries what is waiting.
    show("");
    const done = steps.every((step) =>
      step.undo
        ? undo()
        : choose(section, gameOn(step.board), step.result, latest.current.now().latest),
    );
    const { latest: entry } = latest.current.now();
    const dashed = entry?.key !== before?.key && text.endsWith("-") && { text, key: entry?.key };
    if (done) show(next, { dashed });
  }

  /** `text`, less what a new board's number leaves behind and plus what a late 0 belongs to. */
  function meant(text) {
    const { text: before, at, dashed, now } = latest.current;
    // No board starts with 0: the dash was that of a slowly written 1-0, and not a win for Black.
    if (text === "0" && dashed && dashed.key === now().latest?.key) {
      undo();
      return dashed.text + text;
    }
    const { doubt } = read(before, gameOn, double);
    const givenUp = doubt === "unknown" || (doubt !== "held" && Date.now() - at > BRIEF_PAUSE);
    const digit = text.startsWith(before) && /^\d$/.test(text.slice(before.length));
    // After a dash, a slash or a space, a digit is the rest of what was being written.
    return doubt && givenUp && digit && /[\p{L}\d]$/u.test(before) ? text.at(-1) : text;
  }

  function changed({ target, inputType }) {
    const text = meant(target.value);
    const reading = read(text, gameOn, double);
    // Rubbing out "Ursula" passes through "U".
    const due = reading.wait !== undefined && !/^(delete|history)/.test(inputType);
    show(text, { due });
    if (due) pause.after(reading.wait, () => run(reading));
    if (due && reading.wait === 0) pause.hurry();
  }

  function pressed(event) {
    if (event.repeat && event.key.length === 1) event.preventDefault();
    else if (event.key === "Escape") show("");
    else if (event.key === "Enter") {
      // It must not go on to press a button of the dialog that it may open.
      event.preventDefault();
      const reading = read(latest.current.text, gameOn, double);
      if (reading.steps) run(reading);
      else if (reading.doubt) event.target.select();
    }
  }

  const reading = read(box.text, gameOn, double);
  const game = gameOn(reading.board);
  return html`
    <div class=${classes("card entry", double && "double")} ref=${holder}>
      <${Whole}
        label="Board"
        autocomplete="off"
        maxlength="40"
        data-long=${box.text.length > 4}
        onInput=${changed}
        onKeyDown=${pressed}
        onFocus=${takeCaret}
        onBlur=${pause.hurry}
      />
      <div class="stack tight" aria-live="polite">
        ${
          game &&
          html`<${double ? MatchPad : Pad}
            game=${game}
            chosen=${reading.steps?.at(-1).result ?? ((!double && game.result) || undefined)}
            onChoose=${(result) => run({ steps: [...(reading.held ?? []), { board: game.board, result }] })}
          />`
        }
        ${
          box.text.trim()
            ? html`<${Outlook} reading=${reading} game=${game} due=${box.due} />`
            : html`<${Keys}
                double=${double}
                colours=${now().games.every((each) => each.colours !== false)}
              />`
        }
        ${
          game &&
          !nextOpen(game) &&
          html`<span class="visually-hidden"
            >Already entered: ${resultName(game.result, game)}</span
          >`
        }
      </div>
    </div>
  `;
}
