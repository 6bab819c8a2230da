// Choosing the results of a board's two games: as a match score, or one game at a time.

import { Button } from "../../shared/controls.js";
import { html } from "../../shared/view.js";
import { Confirm, Modal } from "../kit/forms.js";
import { closeDialog, openDialog } from "../kit/overlays.js";
import { More } from "../kit/parts.js";
import { SCORES, afterEntry, gamesIn, nextOpen, overwrites, scoreOf } from "./matches.js";
import { enter } from "./outbox.js";
import { Choice, Choices, NoColours, Versus, openResult } from "./pad.js";
import { ORDINARY, meaning, placeName, resultName } from "./words.js";

const [PLAYED, FORFEITED] = [SCORES.slice(0, 5), SCORES.slice(5)];
const CLEARED = [null, null];

/** Enters `result` for both games. False where it has to ask first, since it changes a result. */
export function enterMatch(section, match, result, onEntered) {
  const results = afterEntry(match, result);
  function save({ reason }) {
    if (String(results) !== String(match.result)) enter(section, match, result, { reason });
    onEntered?.();
  }
  if (!overwrites(match, results)) {
    save({});
    return true;
  }
  const author = match.entered_by ? `, entered by ${match.entered_by}` : "";
  const stands = `stands at ${resultName(match.result, match)}${author}`;
  openDialog(Confirm, {
    title: `Correct ${placeName(match).toLowerCase()}`,
    text: `${match.white.name} v ${match.black.name} ${stands}.`,
    action: results.some(Boolean) ? `Change to ${resultName(result, match)}` : "Clear both results",
    withReason: true,
    onConfirm: save,
  });
  return false;
}

function Scores({ match, scores, chosen, onChoose }) {
  const stored = nextOpen(match) ? undefined : scoreOf(match, match.result);
  return html`
    <div class="pad scores" role="group" aria-label="Both games">
      ${scores.map(
        (score) =>
          html`<${Choice}
            game=${match}
            result=${score}
            chosen=${chosen ?? stored}
            onChoose=${onChoose}
          />`,
      )}
    </div>
  `;
}

const heading = (game) =>
  `Game ${game.game}: ` +
  (game.result
    ? meaning(game, game.result)
    : game.colours === false
      ? `${game.white.name} v ${game.black.name}`
      : `${game.white.name} has White`);

/** For the Board box: the scores, and the game that a key or a single result is for. */
export function MatchPad({ game: match, ...choice }) {
  const open = nextOpen(match);
  return html`
    <div class="stack tight">
      <${Versus} game=${match} /><${NoColours} game=${match} />
      <${Scores} match=${match} scores=${PLAYED} ...${choice} />
      ${
        open &&
        html`<p class="small"><strong>${heading(open)}</strong></p>
          <${Choices} game=${open} results=${ORDINARY} ...${choice} />`
      }
    </div>
  `;
}

function OneGame({ section, game }) {
  function choose(result) {
    enter(section, game, result);
    closeDialog();
  }
  const more = () => openResult({ section, game, unusual: !game.result });
  return html`
    <div class="stack tight" role="group" aria-label="Game ${game.game}">
      <div class="game-heading">
        <strong>${heading(game)}</strong>
        <${Button} kind="quiet small" onClick=${more}>${game.result ? "Correct…" : "Forfeit…"}<//>
      </div>
      ${
        !game.result &&
        html`<${Choices} game=${game} results=${ORDINARY} keyless onChoose=${choose} />`
      }
    </div>
  `;
}

function MatchResults({ section, game: match }) {
  const choose = (result) => enterMatch(section, match, result) && closeDialog();
  return html`
    <${Modal} title=${placeName(match)} wide>
      <div class="stack">
        <div class="stack tight">
          <${Versus} game=${match} /><${NoColours} game=${match} />
          <${Scores} match=${match} scores=${PLAYED} onChoose=${choose} />
        </div>
        ${gamesIn(match).map((game) => html`<${OneGame} section=${section} game=${game} />`)}
        <${More} title="Both games forfeited">
          <${Scores} match=${match} scores=${FORFEITED} onChoose=${choose} />
        <//>
        ${
          match.result.every(Boolean) &&
          html`<div>
            <${Button} kind="quiet small" onClick=${() => choose(CLEARED)}>Clear both results…<//>
          </div>`
        }
      </div>
    <//>
  `;
}

/** Asks for what is played on a board, be that one game or two. */
export const openBoard = (props) =>
  props.game.games ? openDialog(MatchResults, props) : openResult(props);
