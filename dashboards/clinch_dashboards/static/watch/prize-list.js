// Every prize on offer, list by list, and where it stands.

import { NoPrizes } from "../public/empty.js";
import { Offer } from "../public/prizes.js";
import { count, hasCents, listed, money } from "../shared/format.js";
import { grouped, openTo, prizeKey, statusOf } from "../shared/report.js";
import { html } from "../shared/view.js";

const MOST_NAMES = 6;

/** An award by score is not shared, and may have hundreds of holders. */
function HolderList({ prize, report, hrefOf }) {
  const holders = report.players.filter(
    ({ id, trophies }) =>
      prize.winners.includes(id) || (prize.status === "pending" && trophies.includes(prize.trophy)),
  );
  const verb = prize.status === "won" ? "Won" : "Clinched";
  const link = (player) =>
    html`<li key=${player.id}>
      <a href=${hrefOf(player)}><bdi>${player.name}</bdi></a>
    </li>`;
  return (
    holders.length > 0 &&
    html`<details class="holders small">
      <summary>
        ${`${verb} by ${count(holders.length, "player")}${prize.status === "pending" ? " so far" : ""}`}
      </summary>
      <ul class="plain">
        ${holders.map(link)}
      </ul>
    </details>`
  );
}

function Who({ prize, report, players }) {
  const names = (ids) =>
    listed(
      ids.map((id) => players.get(id).name),
      MOST_NAMES,
    );
  if (prize.status === "unawarded") return "Not awarded";
  if (prize.winners && prize.winners.length) {
    const won = prize.status === "clinched" ? "Clinched by" : "Won by";
    return `${prize.winners.length > 1 ? "Shared by" : won} ${names(prize.winners)}`;
  }
  if (!prize.contenders || !prize.contenders.length) return null;
  const games = report.open_games.filter((game) => (prize.boards || []).includes(game.board));
  const numbers = [...new Set(games.map((game) => game.board))];
  const boards = games.some((game) => game.board_assigned || game.round !== report.round)
    ? `${games.length} of the running games`
    : `board${numbers.length > 1 ? "s" : ""} ${listed(numbers, MOST_NAMES)}`;
  const outside = (prize.outside_class || []).length > 0;
  return [
    `Open to ${names(openTo(prize))}.`,
    outside && "In a tie it may be pooled with other prizes.",
    games.length > 0 && `Depends on ${boards}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

const Prize = ({ prize, report, players, cents, hrefOf }) => html`
  <li class="line">
    <${Offer} prize=${prize} status=${statusOf(prize, report)} cents=${cents}>
      ${
        prize.by_score && prize.status !== "unawarded"
          ? html`<${HolderList} prize=${prize} report=${report} hrefOf=${hrefOf} />`
          : html`<p class="small soft">
              <${Who} prize=${prize} report=${report} players=${players} />
            </p>`
      }
    <//>
  </li>
`;

export function PrizeList({ report, players, hrefOf }) {
  if (!report.prizes || !report.prizes.length) {
    return html`<${NoPrizes} />`;
  }
  const cents = report.prizes.some((prize) => hasCents(prize.amount));
  const fund = Number(report.fund_cash);
  return html`
    ${fund > 0 && html`<p>The prize fund is <strong>${money(fund)}</strong>.</p>`}
    <div class="prize-lists">
      ${[...grouped(report.prizes, (prize) => prize.list)].map(
        ([name, prizes]) => html`
          <section key=${name} class="list">
            <h3>${name}</h3>
            <ul class="plain">
              ${prizes.map(
                (prize) => html`
                  <${Prize}
                    key=${prizeKey(prize)}
                    prize=${prize}
                    report=${report}
                    players=${players}
                    cents=${cents}
                    hrefOf=${hrefOf}
                  />
                `,
              )}
            </ul>
          </section>
        `,
      )}
    </div>
  `;
}
