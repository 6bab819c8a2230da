// The games still running: by their players, or a great crowd of them by board number.

import { sectionPath } from "../public/paths.js";
import { Piece } from "../shared/awards.js";
import { count } from "../shared/format.js";
import { stampOf, useFetched } from "../shared/hooks.js";
import { Icon } from "../shared/icons.js";
import { openBoards, remarksOn } from "../shared/pairing.js";
import { playersById } from "../shared/report.js";
import { classes, html, useRef } from "../shared/view.js";
import { Pager } from "./pager.js";

// More names than this would keep the next section waiting for minutes.
const MOST_NAMED = 100;

/** A report's open games, in the shape in which a section message gives its first few. */
function namedGames(report) {
  const players = playersById(report);
  return report.open_games.map((game) => ({
    ...game,
    white: players.get(game.white).name,
    black: players.get(game.black).name,
  }));
}

// An assigned number is on no table, so it is left out: people know the game by its players.
// Beside its two names there is room for two remarks.
const Game = ({ game, remarks }) => html`
  <li class="game">
    <span class="board figure">
      ${
        game.board_assigned
          ? html`<${Icon} name="board" />`
          : html`<span class="visually-hidden">Board </span>${game.board}`
      }
    </span>
    <div class="grow">
      <p><${Piece} game=${game} side="white" /><bdi>${game.white}</bdi></p>
      <p><${Piece} game=${game} side="black" /><bdi>${game.black}</bdi></p>
    </div>
    ${remarks.length > 0 && html`<small class="soft">${remarks.slice(0, 2).map((remark) => html`<div>${remark}</div>`)}</small>`}
  </li>
`;

function ByName({ section }) {
  const remaining = section.remaining_games;
  // The message goes to every phone too, so it names only a few games, and the report has the rest.
  const path = section.games.length < remaining ? sectionPath(section, "report") : null;
  const { data, problem } = useFetched(path, stampOf(section));
  const games = data && data.open_games && !problem ? namedGames(data) : section.games;
  return html`
    <${Pager} kind="games" title="${count(remaining, "game")} in play">
      ${openBoards(games).map((game) => {
        const round = game.round || section.round;
        const remarks = remarksOn(game, {
          round: section.round,
          double: section.games_per_round === 2,
        });
        return html`<${Game} key="${round}/${game.board}" game=${game} remarks=${remarks} />`;
      })}
      ${problem && html`<li class="none soft">and ${remaining - games.length} more</li>`}
    <//>
  `;
}

/** A board that finishes leaves a gap, or else all the hundreds after it would move up one. */
function ByNumber({ boards }) {
  const open = new Set(boards);
  const shown = useRef([]);
  shown.current = [...new Set([...shown.current, ...boards])].sort((one, other) => one - other);
  return html`
    <${Pager} kind="boards" title="${count(boards.length, "board")} in play">
      ${shown.current.map(
        (board) => html`
          <li key=${board} class=${classes("board figure", !open.has(board) && "finished")}>
            ${board}
          </li>
        `,
      )}
    <//>
  `;
}

export function Games({ section }) {
  const { open_boards: boards, remaining_games: remaining } = section;
  return remaining > MOST_NAMED && boards.length === remaining
    ? html`<${ByNumber} key=${section.round} boards=${boards} />`
    : html`<${ByName} section=${section} />`;
}
