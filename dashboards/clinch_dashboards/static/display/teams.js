// A contest's standings. Its games are in its sections, which have their own turns.

import { sectionPath } from "../public/paths.js";
import { score } from "../shared/format.js";
import { stampOf, useFetched } from "../shared/hooks.js";
import { aboutTeam } from "../shared/teams.js";
import { html } from "../shared/view.js";
import { Pager } from "./pager.js";

// More than this would keep the next section waiting for minutes.
const MOST_NAMED = 60;

const Team = ({ line, report }) => html`
  <li class="team">
    <span class="board figure">${line.place}</span>
    <div class="grow">
      <p><bdi>${line.name}</bdi></p>
      <p class="details soft">${aboutTeam(line, report).filter(Boolean).join(" · ")}</p>
    </div>
    <strong class="figure">${score(line.score)}</strong>
  </li>
`;

export function TeamStandings({ section }) {
  const { data, problem } = useFetched(sectionPath(section, "report"), stampOf(section));
  const teams = (!problem && data && data.players) || [];
  return html`
    <${Pager} kind="teams" title="Team standings">
      ${problem && html`<li class="none soft">The standings cannot be shown just now.</li>`}
      ${data && data.players && data.players.length === 0 && html`<li class="none soft">No team competes yet.</li>`}
      ${teams.slice(0, MOST_NAMED).map((line) => html`<${Team} key=${line.id} line=${line} report=${data} />`)}
      ${teams.length > MOST_NAMED && html`<li class="none soft">and ${teams.length - MOST_NAMED} more</li>`}
    <//>
  `;
}
