// One player: what they have won or can still win, and why.

import { Money, RangeBar, Status } from "../shared/awards.js";
import { listed, money, moneyRange, score } from "../shared/format.js";
import { RangeKey, Scenarios, Trophies } from "../shared/prospects.js";
import { BARRING, isBarring, isSettled, statusOf } from "../shared/report.js";
import { html } from "../shared/view.js";
import { Pairing } from "../shared/what-if.js";
import { Share } from "./share.js";

const NOT_KNOWN_YET = {
  in_progress: "Prizes are worked out once the last round is under way.",
  over_limit: "Prizes are worked out once more games have finished.",
};

function Verdict({ player, report }) {
  const cash = Number(player.max_cash) > 0;
  const barring = isBarring(player);
  if (isSettled(player)) {
    return html`
      ${cash && html`<p class="amount"><${Money} amount=${player.min_cash} /></p>`}
      ${barring && html`<p class="proviso">${BARRING}</p>`}
      <p>${player.summary}</p>
      <p class="details"><${Trophies} player=${player} /></p>
    `;
  }
  if (player.status === "out") {
    return html`<p class="soft">
      ${
        report.state === "final_round"
          ? "No win, draw or loss in the remaining games brings this player a prize."
          : "This player did not win a prize."
      }
    </p>`;
  }
  if (report.state in NOT_KNOWN_YET)
    return html`<p class="soft">${NOT_KNOWN_YET[report.state]}</p>`;
  const clinched = report.prizes.filter((prize) => prize.winners.includes(player.id));
  const labels = [...new Set(clinched.map((prize) => prize.label))];
  const ranged = Number(player.min_cash) < Number(player.max_cash);
  return html`
    ${cash && html`<p class="amount money">${moneyRange(player.min_cash, player.max_cash)}</p>`}
    ${
      cash &&
      ranged &&
      html`<${RangeBar}
          least=${player.min_cash}
          most=${player.max_cash}
          top=${Number(player.max_cash)}
        />
        <${RangeKey} players=${[player]} />`
    }
    ${barring && html`<p class="proviso">At least ${money(player.min_cash)}, ${BARRING}.</p>`}
    <p class="details"><${Trophies} player=${player} /></p>
    ${labels.length > 0 && html`<p>Sure to win or share ${listed(labels)}.</p>`}
    ${
      report.public_view === "clinched" &&
      html`<p class="soft">
        This player’s prize is not decided yet. Only clinched prizes are shown.
      </p>`
    }
  `;
}

const Fact = ({ name, children }) =>
  html`<div>
    <dt class="eyebrow soft">${name}</dt>
    <dd class="figure">${children}</dd>
  </div>`;

const Part = ({ title, children }) =>
  html`<section class="list">
    <h3>${title}</h3>
    ${children}
  </section>`;

export function Player({ player, report, players, hrefOf, tournament }) {
  const games = (report.open_games ?? []).filter((game) =>
    [game.white, game.black].includes(player.id),
  );
  const scenarios = Number(player.max_cash) > 0 && player.scenarios?.length > 0;
  return html`
    <div class="player">
      <article class="card stack">
        <header>
          <h3 class="grow"><bdi>${player.name}</bdi></h3>
          <${Share} hash=${hrefOf(player)} tournament=${tournament} />
        </header>
        <dl class="facts">
          <${Fact} name="Score">${score(player.score)}<//>
          <${Fact} name="Place">${player.place}<//>
          <${Fact} name="Rating">${player.rating ?? "Unrated"}<//>
          ${
            player.prize_score != null &&
            html`<${Fact} name="For prizes">${score(player.prize_score)}<//>`
          }
        </dl>
        ${player.withdrawn && html`<p class="soft">Withdrawn from the tournament.</p>`}
        <div class="verdict stack" data-status=${player.status} aria-live="polite">
          <${Status} status=${statusOf(player, report)} />
          <${Verdict} player=${player} report=${report} />
        </div>
      </article>
      <div class="stack">
        ${
          player.explanation?.length > 0 &&
          html`<${Part} title="Why this award">
            <ol class="steps">
              ${player.explanation.map((step) => html`<li>${step}</li>`)}
            </ol>
          <//>`
        }
        ${
          player.status === "pending" &&
          (player.needs || scenarios) &&
          html`<${Part} title="What they need">
            ${player.needs && html`<p class="line">${player.needs}</p>`}
            ${scenarios && html`<${Scenarios} player=${player} />`}
          <//>`
        }
        ${
          games.length > 0 &&
          html`<${Part} title="Playing now">
            <ul class="plain">
              ${games.map(
                (game) =>
                  html`<${Pairing}
                    game=${game}
                    report=${report}
                    players=${players}
                    hrefOf=${hrefOf}
                  />`,
              )}
            </ul>
          <//>`
        }
        ${
          player.tiebreaks?.length > 0 &&
          html`<${Part} title="Tiebreaks">
            <dl class="tiebreaks">
              ${report.tiebreaks.map(
                (name, index) => html`
                  <div class="line">
                    <dt class="grow">${name.replaceAll("_", " ")}</dt>
                    <dd class="figure">${player.tiebreaks[index]}</dd>
                  </div>
                `,
              )}
            </dl>
          <//>`
        }
      </div>
    </div>
  `;
}
