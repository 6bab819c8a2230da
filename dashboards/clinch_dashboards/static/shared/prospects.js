// What a player can still win, for the views that give ranges.

import { NO_TROPHY, RangeBar, TrophiesWon, isSkipped } from "./awards.js";
import { useShowMore } from "./controls.js";
import { money, moneyRange, points, score } from "./format.js";
import { BARRING, isBarring, topCash } from "./report.js";
import { verdictOf } from "./verdict.js";
import { html } from "./view.js";

/** Says nothing where the verdict has the range of them. */
export function TrophiesOpen({ player: { possible_trophies: possible = [], sure_of: range } }) {
  const names = [...new Set(possible)];
  const shown = names.length > 4 ? [names[0], `${names.length - 1} others`] : names;
  return (
    names.length > 0 && !range && html`<span>Trophy still possible: ${shown.join(" or ")}</span>`
  );
}

export function Trophies({ player, report }) {
  const { someTrophy } = verdictOf(player, report);
  return html`
    <${TrophiesWon} player=${player} />
    ${isSkipped(player) && html`<span>? ${NO_TROPHY}</span>`}
    ${someTrophy && html`<strong>${someTrophy}</strong>`}
    <${TrophiesOpen} player=${player} />
  `;
}

/** Rounding never turns an estimate into a certainty. */
function percent(chance) {
  if (chance < 0.01) return "under 1%";
  return chance > 0.99 ? "over 99%" : `about ${Math.round(100 * chance)}%`;
}

/** Says only what is not certain, and nothing where the director has left chances off. */
export function Estimate({ player }) {
  const { chance, trophy_chance: trophy, expected_cash: cash } = player;
  const isOpen = (each) => each > 0 && each < 1;
  const parts = [
    isOpen(chance) && chance !== trophy && `${percent(chance)} for a prize`,
    isOpen(trophy) && `${percent(trophy)} for a trophy`,
    cash && player.min_cash !== player.max_cash && `${money(Math.round(cash))} on average`,
  ].filter(Boolean);
  return parts.length > 0 && html`<em class="soft">Estimate: ${parts.join("; ")}.</em>`;
}

function Prospect({ player, report, top, href, needs }) {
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
        <${Trophies} player=${player} report=${report} />
        <span>${(needs && player.needs) || player.summary}</span>
        ${needs && isBarring(player) && html`<span>At least ${money(player.min_cash)}, ${BARRING}.</span>`}
        ${needs && html`<${Estimate} player=${player} />`}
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
            report=${report}
            top=${top}
            href=${hrefOf && hrefOf(player)}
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
