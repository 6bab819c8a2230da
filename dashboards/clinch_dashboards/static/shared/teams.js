// A team's line in a contest's report: who counts, why it stands where it does, what can move it.

import { count, listed, money, ordinal, points, score } from "./format.js";
import { verdictOf } from "./verdict.js";
import { html } from "./view.js";

const span = (least, most, told) =>
  least == null ? null : least === most ? told(most) : `${told(least)} to ${told(most)}`;

/** "10½ to 12", or null until the last round is under way. */
export const scoreRange = ({ team }) => span(team.min_score, team.max_score, score);

/** "1st to 3rd", or null until the last round is under way. */
export const placeRange = ({ team }) => span(team.best_place, team.worst_place, ordinal);

/** What a row of the standings has room to say. Some parts may be false. */
export const aboutTeam = (line, report) => [
  Number(line.team.max_score) > Number(line.score) && `can reach ${score(line.team.max_score)}`,
  line.status === "pending" && line.team.best_place != null && `can finish ${placeRange(line)}`,
  verdictOf(line, report).someTrophy && "sure of a trophy",
];

export const counting = ({ team }) => team.members.filter((member) => member.counts);

/** "The best 4 scores of each school, across K-3 and K-5." */
export const contestRule = ({ by, best, sections }) =>
  `${
    by === "doubles"
      ? "The two scores of each pair"
      : `The best ${best === 1 ? "score" : `${best} scores`} of each ${by}`
  }${sections.length > 0 ? `, ${sections.length > 1 ? "across" : "in"} ${listed(sections, 6)}` : ""}.`;

/** How a pair's cash is split. Nothing for a player, or for any other team. */
export function Shares({ line }) {
  const shares = (line && line.team ? line.team.members : [])
    .filter(({ share }) => share != null)
    .map(({ name, share }) => `${money(share)} to ${name}`);
  return shares.length > 0 && html`<p class="aside small soft">Split: ${listed(shares)}</p>`;
}

function standingInWords(line, { players: teams }) {
  const own = Number(line.score);
  const on = (total) => {
    const level = teams.filter((each) => Number(each.score) === total && each.id !== line.id);
    const names = level.map(({ name }) => name);
    return listed(names, 3);
  };
  const totals = teams.map((each) => Number(each.score));
  const above = Math.min(...totals.filter((total) => total > own));
  const below = Math.max(...totals.filter((total) => total < own));
  const scores = counting(line).map((member) => score(member.score));
  return [
    scores.length > 1 ? `${scores.join(" + ")} = ${points(own)}.` : `${points(own)}.`,
    above < Infinity && `${points(above - own)} behind ${on(above)}.`,
    on(own) &&
      `Level with ${on(own)}. Teams that finish level share any cash, and tiebreaks decide any trophy.`,
    below > -Infinity && `${points(own - below)} ahead of ${on(below)}.`,
  ].filter(Boolean);
}

/** `hrefOf(member)` makes the names links, where it gives an address. */
export const Members = ({ members, hrefOf }) => html`
  <ul class="team-lines plain">
    ${members.map((member) => {
      const [name, href] = [html`<bdi>${member.name}</bdi>`, hrefOf && hrefOf(member)];
      return html`
        <li>
          <span class="grow">
            ${href ? html`<a href=${href}>${name}</a>` : name}${" "}
            <span class="small soft"
              >${member.section} · ${member.rating == null ? "unrated" : member.rating}</span
            >
          </span>
          <strong class="figure">${score(member.score)}</strong>
        </li>
      `;
    })}
  </ul>
`;

export const Part = ({ title, children }) =>
  html`<section class="list">
    <h3>${title}</h3>
    ${children}
  </section>`;

const Boards = ({ games }) => html`
  <ul class="team-lines plain">
    ${games.map(
      (game) => html`
        <li>
          <span class="grow"><bdi>${game.white}</bdi> – <bdi>${game.black}</bdi></span>
          <span class="small soft">
            ${game.section}${!game.board_assigned && `, board ${game.board}`}
          </span>
        </li>
      `,
    )}
  </ul>
`;

const seatOf = ({ section, round, board }) => JSON.stringify([section, round, board]);

/** The games of the teams that may yet pass it, catch it or fall behind it, other than its own. */
function rivalsGames({ team: own }, report) {
  const rivals = report.players.filter(
    ({ team }) =>
      Number(team.max_score) >= Number(own.min_score) &&
      Number(team.min_score) <= Number(own.max_score),
  );
  const games = new Map(
    rivals.flatMap(({ team }) => team.games).map((game) => [seatOf(game), game]),
  );
  own.games.forEach((game) => games.delete(seatOf(game)));
  return [...games.values()];
}

function OpenBoards({ line, report }) {
  const rivals = rivalsGames(line, report);
  return html`
    <${Part} title="Boards that can still move it">
      ${
        line.team.games.length > 0
          ? html`<${Boards} games=${line.team.games} />`
          : html`<p class="soft">No open game can change its score.</p>`
      }
      ${
        rivals.length > 0 &&
        html`<details class="rivals">
          <summary>${count(rivals.length, "game")} of its close rivals</summary>
          <${Boards} games=${rivals} />
        </details>`
      }
    <//>
  `;
}

export function TeamAccount({ line, report, hrefOf }) {
  const { members } = line.team;
  // Until the prize-giving is over, a team that has been called shows only its award.
  if (members.length === 0) return null;
  const others = members.filter((member) => !member.counts);
  const playing = report.remaining_games > 0 || report.state === "in_progress";
  return html`
    <${Part} title=${playing ? "Who counts, as things stand" : "Who counts"}>
      <${Members} members=${counting(line)} hrefOf=${hrefOf} />
      <${Shares} line=${line} />
    <//>
    <${Part} title="Why this place">
      <ul class="team-lines plain">
        ${standingInWords(line, report).map((sentence) => html`<li>${sentence}</li>`)}
      </ul>
    <//>
    ${report.state === "final_round" && html`<${OpenBoards} line=${line} report=${report} />`}
    ${
      others.length > 0 &&
      html`<${Part} title="${count(others.length, "other player")}">
        <${Members} members=${others} hrefOf=${hrefOf} />
      <//>`
    }
  `;
}
