// One award, step by step, in type large enough to turn the screen towards a doubting player.

import { Banner } from "../../shared/awards.js";
import { Button } from "../../shared/controls.js";
import { moneyRange, score } from "../../shared/format.js";
import { Scenarios, Trophies } from "../../shared/prospects.js";
import { TeamAccount } from "../../shared/teams.js";
import { html } from "../../shared/view.js";
import { Modal } from "../kit/forms.js";
import { More } from "../kit/parts.js";

function steps(player) {
  if (player.explanation?.length > 0) return player.explanation;
  if (player.missed?.length > 0) return player.missed;
  if (player.status === "out")
    return [
      `With ${score(player.score)} points, in place ${player.place}, no prize reaches this ${player.team ? "team" : "player"}.`,
    ];
  const open =
    player.needs ?? "The steps are given once the games that bear on this award are over.";
  return [player.sure_reason, open].filter(Boolean);
}

/** `onOverride` is absent where no ruling can be made. */
export const Explanation = ({ player, report, onOverride }) => html`
  <${Modal} title=${player.name} wide>
    <${Banner} report=${report} quiet />
    <p class="verdict">
      ${
        Number(player.max_cash) > 0 &&
        html`<span class="money figure">${moneyRange(player.min_cash, player.max_cash)}</span>`
      }
      <${Trophies} player=${player} report=${report} />
    </p>
    ${player.summary && html`<h3>${player.summary}</h3>`}
    <ol class="reasoning">
      ${steps(player).map((step) => html`<li>${step}</li>`)}
    </ol>
    ${player.team && html`<${TeamAccount} line=${player} report=${report} />`}
    ${
      player.status === "pending" &&
      player.scenarios?.length > 0 &&
      html`<${Scenarios} player=${player} />`
    }
    ${
      (player.limit_note || onOverride) &&
      html`<${More} title="For the director">
        ${player.limit_note && html`<p>${player.limit_note}</p>`}
        ${
          onOverride &&
          html`<div><${Button} kind="small" onClick=${onOverride}>Override this award…<//></div>`
        }
      <//>`
    }
  <//>
`;
