// Finding a player in any section.

import { tournamentPath } from "../public/paths.js";
import { Notice } from "../shared/controls.js";
import { count, points } from "../shared/format.js";
import { useFetched, useSettled } from "../shared/hooks.js";
import { Icon } from "../shared/icons.js";
import { html, useRef, useState } from "../shared/view.js";
import { playerHref } from "./routes.js";

const MOST_FOUND = 30;

function tally(players) {
  if (players.length === 0) return "No player by that name in a published section.";
  if (players.length === MOST_FOUND)
    return `The first ${MOST_FOUND} found. Type more to narrow it.`;
  return `${count(players.length, "player")} found.`;
}

export function Search() {
  const [typed, setTyped] = useState("");
  const query = useSettled(typed.trim(), 200);
  const { data, problem } = useFetched(query ? tournamentPath("players", { q: query }) : null);
  // The last names found stay up while the next are fetched.
  const found = useRef(null);
  found.current = typed.trim() ? (data?.players ?? found.current) : null;
  const players = found.current;

  function openOnlyMatch(event) {
    event.preventDefault();
    if (query !== typed.trim() || data?.players.length !== 1) return;
    location.hash = playerHref(players[0].section, players[0].id);
    setTyped("");
  }

  return html`
    <form class="search" role="search" onSubmit=${openOnlyMatch}>
      <${Icon} name="search" />
      <input
        type="search"
        aria-label="Find a player"
        placeholder="Find a player"
        autocomplete="off"
        spellcheck=${false}
        maxlength="100"
        value=${typed}
        onInput=${(event) => setTyped(event.target.value)}
      />
      <div class="found" hidden=${!typed.trim()}>
        ${problem && html`<${Notice} tone="danger">${problem.message}<//>`}
        <p class="small soft" role="status">
          ${!problem && (players ? tally(players) : "Searching…")}
        </p>
        <ul class="plain" onClick=${() => setTyped("")}>
          ${players?.map(
            (player) => html`
              <li key="${player.section}/${player.id}">
                <a class="line" href=${playerHref(player.section, player.id)}>
                  <div class="grow">
                    <strong><bdi>${player.name}</bdi></strong>
                    <p class="small soft">${player.section_name} · ${player.rating ?? "unrated"}</p>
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
