// One team: a page like a player's, or why it does not compete.

import { Empty } from "../shared/controls.js";
import { Members } from "../shared/teams.js";
import { html } from "../shared/view.js";
import { Player } from "./player.js";
import { playerHref } from "./routes.js";

export function Team(props) {
  const { tournament, section, report, player, route } = props;
  const counted = tournament.sections.filter(({ id }) => section.contest.sections.includes(id));
  // A report knows sections by name, which two may share.
  function memberHref({ section: name, id }) {
    const named = counted.filter((each) => each.name === name);
    return named.length === 1 ? playerHref(named[0].id, id) : null;
  }
  if (player) return html`<${Player} ...${props} memberHref=${memberHref} />`;
  const left = report.contest.not_competing.find(({ id }) => id === route.playerId);
  if (!left) {
    return html`<${Empty} icon="search" title="No such team">
      It may have a new name. Try the search above.
    <//>`;
  }
  return html`
    <div class="player">
      <article class="card stack">
        <header>
          <h3><bdi>${left.name}</bdi></h3>
        </header>
        <p><strong>This team does not compete. </strong>${left.why}</p>
        <${Members} members=${left.members} hrefOf=${memberHref} />
      </article>
    </div>
  `;
}
