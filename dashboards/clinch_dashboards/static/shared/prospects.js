// What a player can still win, for the views that give ranges.

import { NO_TROPHY, RangeBar, TrophiesWon, isSkipped } from "./awards.js";
import { useShowMore } from "./controls.js";
import { money, moneyRange, points, score } from "./format.js";
import { BARRING, isBarring, topCash } from "./report.js";
import { SURE_OF_A_TROPHY, awaitsItsTrophy } from "./teams.js";
import { html } from "./view.js";

export const Trophies = ({ player }) => html`
  <${TrophiesWon} player=${player} />
  ${isSkipped(player) && html`<span>? ${NO_TROPHY}</span>`}
  ${awaitsItsTrophy(player) && html`<strong>${SURE_OF_A_TROPHY}</strong>`}
  ${
    player.possible_trophies?.length > 0 &&
    html`<span>Trophy still possible: ${[...new Set(player.possible_trophies)].join(" or ")}</span>`
  }
`;

function Prospect({ player, top, href, needs }) {
  const name = html`<bdi>${player.name}</bdi>`;
  return html`
    <li class="prospect">
      <p>
        ${href ? html`<a href=${href}>${name}</a>` : html`<strong>${name}</strong>`}
        <span class="points soft small figure">${points(player.score)}</span>
      </p>
      ${
        Number(player.max_cash) > 0 &&
        html`
          <span class="money figure">${moneyRange(player.min_cash, player.max_cash)}</span>
          <${RangeBar} least=${player.min_cash} most=${player.max_cash} top=${top} />
        `
      }
      <p class="details small soft">
        <${Trophies} player=${player} />
        <span>${(needs && player.needs) || player.summary}</span>
        ${needs && isBarring(player) && html`<span>At least ${money(player.min_cash)}, ${BARRING}.</span>`}
      </p>
    </li>
  `;
}

/** Each player's range, and with `needs` what they need. `hrefOf` makes the names links. */
export function Prospects({ players, report, hrefOf, needs = true }) {
  const [shown, more] = useShowMore(players, 20);
  const top = topCash(report);
  return html`
    <ul class="plain">
      ${shown.map(
        (player) => html`
          <${Prospect}
            key=${player.id}
            player=${player}
            top=${top}
            href=${hrefOf?.(player)}
            needs=${needs}
          />
        `,
      )}
    </ul>
    ${more}
  `;
}

const OWN_RESULTS = { win: "With a win", draw: "With a draw", loss: "With a loss" };

/** With several games to play, a player has a scenario for each total. */
function ownResult({ result, points: total }, scenarios) {
  const games = (scenarios.length - 1) / 2;
  return games > 1 ? `With ${score(total)} of ${games}` : OWN_RESULTS[result];
}

/** The cash that each of the player's own results leaves them, however the other games end. */
export const Scenarios = ({ player }) => html`
  <ul class="plain">
    ${player.scenarios.map(
      ({ min_cash, max_cash, ...scenario }) => html`
        <li class="prospect">
          <p>${ownResult(scenario, player.scenarios)}</p>
          <span class="money figure">${moneyRange(min_cash, max_cash)}</span>
          <${RangeBar} least=${min_cash} most=${max_cash} top=${Number(player.max_cash)} />
        </li>
      `,
    )}
  </ul>
`;

/** Says nothing where none of the `players` has a bar. */
export const RangeKey = ({ players }) =>
  players.some((player) => Number(player.max_cash) > 0) &&
  html`
    <p class="range-key small soft">
      <span><i class="range-sure"></i> at least</span>
      <span><i class="range-open"></i> still possible</span>
    </p>
  `;
