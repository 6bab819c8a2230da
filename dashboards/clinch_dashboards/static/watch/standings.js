// The standings, with what each player has won or can still win.

import { Money, Skipped, Status } from "../shared/awards.js";
import { Empty, useShowMore } from "../shared/controls.js";
import { capitalised, hasCents, money, moneyRange, score } from "../shared/format.js";
import { Icon } from "../shared/icons.js";
import { BARRING, entrant, hasCertainCash, isBarring, mayWin } from "../shared/report.js";
import { aboutTeam, contestRule } from "../shared/teams.js";
import { verdictOf } from "../shared/verdict.js";
import { html } from "../shared/view.js";

function Prize({ player, report, cents }) {
  if (!mayWin(player)) return html`<${Skipped} player=${player} />`;
  const verdict = verdictOf(player, report);
  const range =
    Number(player.max_cash) > 0
      ? moneyRange(player.min_cash, player.max_cash)
      : verdict.atLeast && `at least ${money(verdict.atLeast)}`;
  const cash = verdict.cash
    ? html`<${Money} amount=${verdict.cash} cents=${cents} />`
    : range && html`<span class="range small soft">${range}</span>`;
  const trophies = verdict.trophies.join(", ") || verdict.someTrophy;
  return html`
    <span class="prize">
      <span class="summary small soft">${player.summary || verdict.someTrophy}</span>
      <${Skipped} player=${player} />
      ${(player.on_tiebreak || []).length > 0 && html`<span class="small soft">on tiebreak</span>`}
      ${
        trophies &&
        html`<span class="trophy" role="img" aria-label=${trophies}>
          <${Icon} name="trophy" />
        </span>`
      }
      ${cash && html`<span>${cash}${verdict.barring && "*"}</span>`}
      <${Status} status=${verdict.status} bare />
    </span>
  `;
}

const aboutPlayer = (player) => [
  player.rating == null ? "unrated" : player.rating,
  player.board != null && "playing",
  player.replaced_by != null ? "earlier entry" : player.withdrawn && "withdrawn",
];

export function Standings({ report, hrefOf }) {
  const [shown, more] = useShowMore(report.players, 100);
  if (shown.length === 0) {
    return html`<${Empty} title="No ${entrant(report)}s yet">The standings will appear here.<//>`;
  }
  const prizes = report.players.some(mayWin);
  const cents = shown.some((player) => hasCertainCash(player) && hasCents(player.min_cash));
  return html`
    ${shown.some(isBarring) && html`<p class="small proviso">* ${BARRING}</p>`}
    <table class=${prizes ? "table standings with-prizes" : "table standings"}>
      <thead>
        <tr>
          <th scope="col"><abbr title="Place">#</abbr></th>
          <th scope="col">${capitalised(entrant(report))}</th>
          <th scope="col" class="figure"><abbr title="Points">Pts</abbr></th>
          ${prizes && html`<th scope="col" class="figure">Prize</th>`}
        </tr>
      </thead>
      <tbody>
        ${shown.map(
          (player) => html`
            <tr key=${player.id}>
              <td class="soft">${player.place}</td>
              <th scope="row">
                <a href=${hrefOf(player)}><bdi>${player.name}</bdi></a>
                <span class="about small soft">
                  ${(player.team ? aboutTeam : aboutPlayer)(player, report)
                    .filter((part) => part !== false && part != null)
                    .join(" · ")}
                </span>
              </th>
              <td class="figure"><strong>${score(player.score)}</strong></td>
              ${
                prizes &&
                html`<td class="figure">
                  <${Prize} player=${player} report=${report} cents=${cents} />
                </td>`
              }
            </tr>
          `,
        )}
      </tbody>
    </table>
    ${more} ${report.contest && html`<p class="small soft">${contestRule(report.contest)}</p>`}
  `;
}
