// The answer that a player's page is opened for: must we stay?

import { NoPrizes } from "../public/empty.js";
import {
  AtLeast,
  Money,
  NO_TROPHY,
  RangeBar,
  Status,
  TrophiesWon,
  isSkipped,
} from "../shared/awards.js";
import { capitalised, listed, moneyRange } from "../shared/format.js";
import { Estimate, RangeKey, TrophiesOpen } from "../shared/prospects.js";
import { BARRING, entrant, mayWin } from "../shared/report.js";
import { verdictOf } from "../shared/verdict.js";
import { html } from "../shared/view.js";

const NOT_KNOWN_YET = {
  in_progress: "Prizes are worked out once the last round is under way.",
  over_limit: "Prizes are worked out once more games have finished.",
};

function SharesIn({ player, report }) {
  const clinched = report.prizes.filter(
    (prize) => prize.kind === "cash" && prize.winners.includes(player.id),
  );
  const labels = clinched.map((prize) => prize.label);
  return labels.length > 0 && html`<p>Sure to win or share ${listed(labels)}.</p>`;
}

const WaitsFor = ({ player, what }) =>
  player.waits_for && html`<p class="waits-for">Only ${player.waits_for} can decide ${what}.</p>`;

const Award = ({ player, report, verdict }) => html`
  <div class="answer">
    ${verdict.cash && html`<p class="amount"><${Money} amount=${verdict.cash} /></p>`}
    ${verdict.atLeast && html`<p class="amount"><${AtLeast} amount=${verdict.atLeast} /></p>`}
    ${verdict.barring && html`<p class="proviso">${BARRING}</p>`}
    <p class="details"><${TrophiesWon} player=${player} /></p>
    ${verdict.someTrophy && html`<p>${verdict.someTrophy}</p>`}
  </div>
  ${player.summary ? html`<p>${player.summary}</p>` : html`<${SharesIn} player=${player} report=${report} />`}
  ${verdict.reason && html`<p>${verdict.reason}</p>`}
  ${verdict.pending && html`<p class="proviso">${capitalised(verdict.pending)} is still pending.</p>`}
  <${WaitsFor} player=${player} what="the rest" />
`;

// A report that is not exact lists as pending some whom no outcome would bring a prize.
const Possible = ({ player, report }) => html`
  <p class="answer">${report.exact ? "A prize is still possible" : "A prize is not ruled out"}</p>
  <${WaitsFor} player=${player} what="it" />
  ${report.public_view === "clinched" && html`<p class="soft">Only clinched prizes are shown.</p>`}
`;

function Nothing({ report }) {
  const whom = entrant(report);
  if (report.state in NOT_KNOWN_YET || report.state === "playoff")
    return html`<p class="answer">This ${whom} cannot win a prize</p>`;
  if (report.state !== "final_round")
    return html`<p class="answer">This ${whom} did not win a prize</p>`;
  return html`
    <p class="answer">No prize is possible</p>
    <p class="soft">No win, draw or loss in the remaining games brings this ${whom} a prize.</p>
  `;
}

const Unknown = ({ report }) => html`
  <p class="answer">Too early to say</p>
  <p class="soft">${NOT_KNOWN_YET[report.state]}</p>
`;

const WORDS = { won: Award, sure: Award, possible: Possible, nothing: Nothing, unknown: Unknown };

export function Verdict({ player, report }) {
  if (report.prizes.length === 0 && !mayWin(player))
    return html`<div class="verdict"><${NoPrizes} /></div>`;
  const verdict = verdictOf(player, report);
  return html`
    <div class="verdict stack" data-status=${verdict.status} aria-live="polite">
      <${Status} status=${verdict.status} />
      <${WORDS[verdict.answer]} player=${player} report=${report} verdict=${verdict} />
      ${(player.missed || []).map((sentence) => html`<p class="missed">${sentence}</p>`)}
      ${isSkipped(player) && html`<p>? ${NO_TROPHY}</p>`}
    </div>
  `;
}

/** What may yet happen. It stands outside the verdict, so that none of it can pass for a clinch. */
export function Outlook({ player }) {
  const { min_cash: least, max_cash: most } = player;
  return html`
    <div class="outlook stack">
      ${
        Number(most) > Number(least) &&
        html`
          <p class="range money figure">${moneyRange(least, most)}</p>
          <${RangeBar} least=${least} most=${most} top=${Number(most)} />
          <${RangeKey} players=${[player]} />
        `
      }
      <${TrophiesOpen} player=${player} />
      <${Estimate} player=${player} />
    </div>
  `;
}
