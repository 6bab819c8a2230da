// The answer that a player's page is opened for: what they have won, or can still win.

import { NoPrizes } from "../public/empty.js";
import { Money, RangeBar, Status } from "../shared/awards.js";
import { listed, money, moneyRange } from "../shared/format.js";
import { Estimate, RangeKey, Trophies } from "../shared/prospects.js";
import {
  BARRING,
  entrant,
  hasCertainCash,
  isBarring,
  isSettled,
  mayWin,
  statusOf,
} from "../shared/report.js";
import { html } from "../shared/view.js";

const NOT_KNOWN_YET = {
  in_progress: "Prizes are worked out once the last round is under way.",
  over_limit: "Prizes are worked out once more games have finished.",
};

function SureOf({ player, report }) {
  const clinched = report.prizes.filter(
    (prize) => prize.kind === "cash" && prize.winners.includes(player.id),
  );
  const labels = clinched.map((prize) => prize.label);
  return labels.length > 0 && html`<p>Sure to win or share ${listed(labels)}.</p>`;
}

const Award = ({ player, report }) => html`
  ${hasCertainCash(player) && html`<p class="amount"><${Money} amount=${player.min_cash} /></p>`}
  ${isBarring(player) && html`<p class="proviso">${BARRING}</p>`}
  ${player.summary ? html`<p>${player.summary}</p>` : html`<${SureOf} player=${player} report=${report} />`}
  ${!isSettled(player) && html`<p class="proviso">A trophy is still pending.</p>`}
  <p class="details"><${Trophies} player=${player} /></p>
`;

function Undecided({ player, report }) {
  const { min_cash: least, max_cash: most } = player;
  return html`
    ${
      Number(most) > 0 &&
      html`
        <p class="amount money">${moneyRange(least, most)}</p>
        <${RangeBar} least=${least} most=${most} top=${Number(most)} />
        <${RangeKey} players=${[player]} />
      `
    }
    ${isBarring(player) && html`<p class="proviso">At least ${money(least)}, ${BARRING}.</p>`}
    <p class="details"><${Trophies} player=${player} /></p>
    <${SureOf} player=${player} report=${report} />
    <${Estimate} player=${player} />
    ${
      report.public_view === "clinched" &&
      html`<p class="soft">
        This ${entrant(report)}’s prize is not decided yet. Only clinched prizes are shown.
      </p>`
    }
  `;
}

function Words({ player, report, status }) {
  if (report.state in NOT_KNOWN_YET) {
    const words =
      status === "out"
        ? `This ${entrant(report)} cannot win a prize.`
        : NOT_KNOWN_YET[report.state];
    return html`<p class="soft">${words}</p>`;
  }
  if (status === "pending") return html`<${Undecided} player=${player} report=${report} />`;
  if (status !== "out") return html`<${Award} player=${player} report=${report} />`;
  return report.state === "final_round"
    ? html`<p class="soft">
        No win, draw or loss in the remaining games brings this ${entrant(report)} a prize.
      </p>`
    : html`<p class="soft">This ${entrant(report)} did not win a prize.</p>`;
}

/** A player's status, where certain cash counts as clinched, as it does in the list of winners. */
export const standingOf = (player, report) =>
  player.status === "pending" && hasCertainCash(player) ? "clinched" : statusOf(player, report);

export function Verdict({ player, report }) {
  if (report.prizes.length === 0 && !mayWin(player))
    return html`<div class="verdict"><${NoPrizes} /></div>`;
  const status = standingOf(player, report);
  return html`
    <div class="verdict stack" data-status=${status} aria-live="polite">
      <${Status} status=${status} />
      <${Words} player=${player} report=${report} status=${status} />
    </div>
  `;
}
