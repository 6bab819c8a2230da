// A running game of a report, with its players and their scores.

import { Piece, boardName } from "./awards.js";
import { score } from "./format.js";
import { grouped } from "./report.js";
import { classes, html } from "./view.js";

/** One for each board: its next open game, which is for `both` where neither of two has ended. */
export const openBoards = (games) =>
  [...grouped(games, ({ round, board }) => `${round}/${board}`).values()].map((open) =>
    open.length > 1 ? { ...open.find(({ game }) => game === 1), both: true } : open[0],
  );

/** What tells one of `openBoards` from an ordinary game of the latest `round`. */
export const remarksOn = (game, { round, double }) =>
  [
    game.round && game.round !== round && `Round ${game.round}`,
    game.postponed && "Postponed",
    double && (game.both ? "2 games" : `Game ${game.game}`),
  ].filter(Boolean);

/** `hrefOf` makes the names links, and `children` stand beside them. */
export const Pairing = ({ game, report, players, hrefOf, children }) => html`
  <li class=${classes("pairing", game.both && children && "stacked")}>
    <div>
      <p class="eyebrow soft">
        ${[boardName(game), ...remarksOn(game, { round: report.round, double: report.games_per_round === 2 })].join(" · ")}
      </p>
      ${["white", "black"].map((side) => {
        const player = players.get(game[side]);
        const name = html`<bdi>${player.name}</bdi>`;
        return html`
          <p class="side">
            <${Piece} game=${game} side=${side} />
            ${hrefOf ? html`<a href=${hrefOf(player)}>${name}</a>` : name}
            <span class="points soft small figure">${score(player.score)}</span>
          </p>
        `;
      })}
    </div>
    ${children}
  </li>
`;
