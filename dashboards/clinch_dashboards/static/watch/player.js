// One player or team: what they have won or can still win, and why.

import { tournamentPath } from "../public/paths.js";
import { ordinal, score } from "../shared/format.js";
import { stampOf, useFetched } from "../shared/hooks.js";
import { Scenarios } from "../shared/prospects.js";
import { isDeciding } from "../shared/report.js";
import { Part, TeamAccount, placeRange, scoreRange } from "../shared/teams.js";
import { html } from "../shared/view.js";
import { Games } from "./games.js";
import { teamHref } from "./routes.js";
import { Share } from "./share.js";
import { Outlook, Verdict } from "./verdict.js";

/** "2T" is "Tied 2nd". */
const placeInWords = (place) => `${place.endsWith("T") ? "Tied " : ""}${ordinal(parseInt(place))}`;

const Fact = ({ name, children }) =>
  html`<div>
    <dt class="eyebrow soft">${name}</dt>
    <dd class="figure">${children}</dd>
  </div>`;

function Teams({ player, report, tournament }) {
  const counted = tournament.contests.some(({ sections }) => sections.includes(report.id));
  const path = counted ? tournamentPath(`teams/of/${report.id}/${player.id}`) : null;
  const { teams = [] } = useFetched(path, `${stampOf(report)}/${stampOf(tournament)}`).data || {};
  return teams.map(
    ({ contest, contest_name, id, name }) =>
      html`<p key=${contest}>
        ${contest_name}: <a href=${teamHref(contest, id)}><bdi>${name}</bdi></a>
        ${player.status === "out" && html`<span class="soft"> (team prizes are separate)</span>`}
      </p>`,
  );
}

const TeamFacts = ({ line }) => html`
  <${Fact} name="Score range">${scoreRange(line)}<//>
  <${Fact} name="Can finish">${placeRange(line)}<//>
`;

export function Player({ player, report, players, hrefOf, memberHref, tournament }) {
  const games = (report.open_games || []).filter((game) =>
    [game.white, game.black].includes(player.id),
  );
  const live = players.get(player.replaced_by);
  const scenarios = Number(player.max_cash) > 0 && (player.scenarios || []).length > 0;
  const toldWhy = player.status === "out" && (player.missed || []).length > 0;
  return html`
    <div class="player">
      <article class="card stack">
        <header>
          <h3 class="grow"><bdi>${player.name}</bdi></h3>
          <${Share} hash=${hrefOf(player)} tournament=${tournament} />
        </header>
        <${Verdict} player=${player} report=${report} />
        <${Outlook} player=${player} />
        <dl class="facts">
          <${Fact} name="Score">${score(player.score)}<//>
          ${player.place && html`<${Fact} name="Place">${placeInWords(player.place)}<//>`}
          ${
            player.team
              ? isDeciding(report) && scoreRange(player) && html`<${TeamFacts} line=${player} />`
              : html`<${Fact} name="Rating"
                  >${player.rating == null ? "Unrated" : player.rating}<//
                >`
          }
          ${
            player.prize_score != null &&
            html`<${Fact} name="For prizes">${score(player.prize_score)}<//>`
          }
        </dl>
        ${live ? html`<p class="soft">This player has re-entered. <a href=${hrefOf(live)}>See the entry that plays for prizes</a>.</p>` : player.withdrawn && html`<p class="soft">Withdrawn from the tournament.</p>`}
        <${Teams} player=${player} report=${report} tournament=${tournament} />
      </article>
      <div class="stack">
        ${
          (player.explanation || []).length > 0 &&
          !toldWhy &&
          html`<${Part} title=${player.status === "out" ? "Why no prize" : "Why this award"}>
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
        ${player.team && html`<${TeamAccount} line=${player} report=${report} hrefOf=${memberHref} />`}
        ${
          games.length > 0 &&
          html`<${Part} title="Playing now">
            <${Games} games=${games} report=${report} players=${players} hrefOf=${hrefOf} />
          <//>`
        }
        ${
          (player.tiebreaks || []).length > 0 &&
          html`<${Part} title="Tiebreaks">
            <dl class="tiebreaks">
              ${report.tiebreaks.map(
                (name, index) => html`
                  <div class="line">
                    <dt class="grow">${name.replace(/_/g, " ")}</dt>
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
