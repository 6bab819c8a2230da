// Every prize on offer, list by list, and where it stands.

import { Money, Status, Trophy } from "../shared/awards.js";
import { hasCents, listed, money } from "../shared/format.js";
import { NoPrizes, ONLY_CLINCHED } from "../shared/public.js";
import { grouped, prizeKey, statusOf } from "../shared/report.js";
import { html } from "../shared/view.js";

const MOST_NAMES = 6;

function Who({ prize, report, players }) {
  const names = (ids) =>
    listed(
      ids.map((id) => players.get(id).name),
      MOST_NAMES,
    );
  if (prize.winners?.length) {
    return `${prize.winners.length > 1 ? "Shared by " : ""}${names(prize.winners)}`;
  }
  if (!prize.contenders?.length) return null;
  const games = report.open_games.filter((game) => prize.boards?.includes(game.board));
  const boards = games.some((game) => game.board_assigned)
    ? `${games.length} of the running games`
    : `board${games.length > 1 ? "s" : ""} ${listed(
        games.map((game) => game.board),
        MOST_NAMES,
      )}`;
  return `Open to ${names(prize.contenders)}.${games.length ? ` Depends on ${boards}.` : ""}`;
}

const Prize = ({ prize, report, players, cents }) => html`
  <li class="offer line">
    <strong>${prize.label}</strong>
    ${
      prize.kind === "cash"
        ? html`<${Money} amount=${prize.amount} cents=${cents} />`
        : html`<${Trophy} name=${prize.trophy} beside=${prize.label} />`
    }
    <span class="who small soft"
      ><${Who} prize=${prize} report=${report} players=${players}
    /></span>
    <${Status} status=${statusOf(prize, report)} />
  </li>
`;

export function PrizeList({ report, players }) {
  if (!report.prizes?.length) {
    return html`<${NoPrizes} />`;
  }
  const cents = report.prizes.some((prize) => hasCents(prize.amount));
  const byRank = (prizes) => [...prizes].sort((one, other) => one.rank - other.rank);
  const onlyClinched = report.state === "final_round" && report.public_view === "clinched";
  const facts = [
    Number(report.fund_cash) > 0 && `The prize fund is ${money(report.fund_cash)}.`,
    onlyClinched && ONLY_CLINCHED,
  ].filter(Boolean);
  return html`
    ${facts.length > 0 && html`<p class="small soft">${facts.join(" ")}</p>`}
    <div class="prize-lists">
      ${[...grouped(report.prizes, (prize) => prize.list)].map(
        ([name, prizes]) => html`
          <section key=${name} class="list">
            <h3>${name}</h3>
            <ul class="plain">
              ${byRank(prizes).map(
                (prize) => html`
                  <${Prize}
                    key=${prizeKey(prize)}
                    prize=${prize}
                    report=${report}
                    players=${players}
                    cents=${cents}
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
