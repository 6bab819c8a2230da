// A running game of a report, with its players and their scores.

import { Piece, boardName } from "./awards.js";
import { score } from "./format.js";
import { html } from "./view.js";

/** `hrefOf` makes the names links, and `children` stand beside them. */
export const Pairing = ({ game, report, players, hrefOf, children }) => html`
  <li class="pairing">
    <div>
      <p class="eyebrow soft">
        ${game.round !== report.round && `Round ${game.round} · `}${boardName(game)}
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
