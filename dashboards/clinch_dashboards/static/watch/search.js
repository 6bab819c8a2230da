// Finding a player in any section, or a team in any contest.

import { tournamentPath } from "../public/paths.js";
import { Notice } from "../shared/controls.js";
import { count, listed, points } from "../shared/format.js";
import { useFetched, useSettled } from "../shared/hooks.js";
import { Icon } from "../shared/icons.js";
import { html, useRef, useState } from "../shared/view.js";
import { playerHref, teamHref } from "./routes.js";

const MOST_FOUND = 30;

function tally({ players, teams }, sought) {
  if (players.length + teams.length === 0)
    return `No ${sought} by that name in a published section.`;
  if ([players, teams].some(({ length }) => length === MOST_FOUND))
    return `The first ${MOST_FOUND} found. Type more to narrow it.`;
  const counts = [
    teams.length && count(teams.length, "team"),
    players.length && count(players.length, "player"),
  ];
  return `${listed(counts.filter(Boolean))} found.`;
}

export function Search({ withTeams }) {
  const sought = withTeams ? "player or team" : "player";
  const [typed, setTyped] = useState("");
  const query = useSettled(typed.trim(), 200);
  const { data, problem } = useFetched(query ? tournamentPath("players", { q: query }) : null);
  // The last names found stay up while the next are fetched.
  const found = useRef(null);
  found.current = typed.trim() ? data || found.current : null;
  const { players = [], teams = [] } = found.current || {};

  function openOnlyMatch(event) {
    event.preventDefault();
    // A pair bears its players' names, so a team is opened only where no player is found.
    const [player, team] = [players[0], teams[0]];
    if (query !== typed.trim() || !data || (player ? players : teams).length !== 1) return;
    location.hash = player
      ? playerHref(player.section, player.id)
      : teamHref(team.contest, team.id);
    setTyped("");
  }

  return html`
    <form class="search" role="search" onSubmit=${openOnlyMatch}>
      <${Icon} name="search" />
      <input
        type="search"
        aria-label="Find a ${sought}"
        placeholder="Find a ${sought}"
        autocomplete="off"
        spellcheck=${false}
        maxlength="100"
        value=${typed}
        onInput=${(event) => setTyped(event.target.value)}
      />
      <div class="found" hidden=${!typed.trim()}>
        ${problem && html`<${Notice} tone="danger">${problem.message}<//>`}
        <p class="small soft" role="status">
          ${!problem && (found.current ? tally(found.current, sought) : "Searching…")}
        </p>
        <ul class="plain" onClick=${() => setTyped("")}>
          ${teams.map(
            (team) => html`
              <li key="${team.contest}/${team.id}">
                <a class="line" href=${teamHref(team.contest, team.id)}>
                  <div class="grow">
                    <strong><bdi>${team.name}</bdi></strong>
                    <p class="small soft">Team · ${team.contest_name}</p>
                  </div>
                </a>
              </li>
            `,
          )}
          ${players.map(
            (player) => html`
              <li key="${player.section}/${player.id}">
                <a class="line" href=${playerHref(player.section, player.id)}>
                  <div class="grow">
                    <strong><bdi>${player.name}</bdi></strong>
                    <p class="small soft">
                      ${player.section_name} · ${player.rating == null ? "unrated" : player.rating}
                    </p>
                  </div>
                  <span class="figure">${points(player.score)}</span>
                </a>
              </li>
            `,
          )}
        </ul>
      </div>
    </form>
  `;
}
