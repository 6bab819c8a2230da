// The tournament's contests between schools, clubs and pairs.

import { get } from "../../shared/api.js";
import { Empty } from "../../shared/controls.js";
import { html } from "../../shared/view.js";
import { Action } from "../kit/forms.js";
import { openDialog } from "../kit/overlays.js";
import { Loaded } from "../kit/service.js";
import { kindsOf } from "../players/teams.js";
import { sectionLink } from "../routes.js";
import { Stage } from "../section/stage.js";
import { AddContests } from "./editor.js";
import { SimilarNames } from "./names.js";
import { useSetup } from "./reading.js";
import { Terms } from "./terms.js";

const Card = ({ section, contest }) => html`
  <li class="card stack tight">
    <header class="row spread">
      <h2>
        <a href=${sectionLink(section, contest.mixed ? "entries" : "standings")}>${section.name}</a>
      </h2>
      <${Stage} section=${section} />
    </header>
    <${Terms} section=${section} contest=${contest} />
  </li>
`;

export function TeamPrizes({ tournament }) {
  async function add() {
    const { players } = await get(`${tournament.api}/teams`);
    openDialog(AddContests, { tournament, inUse: kindsOf(players) });
  }
  const card = (contest) => {
    const section = tournament.contests.find(({ id }) => id === contest.id);
    return section && html`<${Card} key=${contest.id} section=${section} contest=${contest} />`;
  };
  return html`
    <header class="row spread">
      <h1>Team prizes</h1>
      <${Action} kind="primary" icon="plus" work=${add}>Add team prizes<//>
    </header>
    <${SimilarNames} tournament=${tournament} />
    <${Loaded} source=${useSetup(tournament)}>
      ${({ contests }) =>
        contests.length > 0
          ? html`<ul class="cards plain">
              ${contests.map(card)}
            </ul>`
          : html`<${Empty} icon="trophy" title="No team prizes">
              Schools, clubs and mixed pairs can win cash and trophies on top of their players’ own.
            <//>`}
    <//>
  `;
}
