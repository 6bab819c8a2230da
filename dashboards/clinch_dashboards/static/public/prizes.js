// A section's winners and prizes, worded alike for the hall and for phones. Each page sets the
// rows in its own type.

import { AtLeast, Money, Status, TrophiesWon, Trophy } from "../shared/awards.js";
import { count, hasCents, points } from "../shared/format.js";
import { BARRING, grouped, isDeciding } from "../shared/report.js";
import { verdictOfAward } from "../shared/verdict.js";
import { html } from "../shared/view.js";

/** In each state that has awards: what their list is called, and the status of each. */
export const AWARDING = {
  final_round: { title: "Clinched", status: "clinched" },
  playoff: { title: "Clinched", status: "clinched" },
  awaiting_lock: { title: "Provisional awards", status: "won" },
  locked: { title: "Prize winners", status: "final" },
};

/** With no prizes entered there is nothing to award, unless a ruling gives cash. */
export const isAwarding = (section) =>
  section.state in AWARDING && (!section.no_prizes || section.awards.length > 0);

export const isClinching = (section) => isDeciding(section) && isAwarding(section);

/** The banner can say "0 clinched" above a list of those who are sure of something. */
export const onlyClinched = ({ sure }) =>
  `Only clinched prizes are shown with a winner.${sure ? " The banner counts a prize once its winner is known." : ""}`;

export function noAwards({ contest, state, exact, held_back: heldBack }) {
  if (heldBack) return "Each winner appears here when they are called at the prize-giving.";
  if (state === "playoff") return "Nothing is clinched before the playoff.";
  if (state !== "final_round")
    return `No prizes were awarded in this ${contest ? "contest" : "section"}.`;
  const lead = exact ? "Nothing is clinched yet." : "Nothing is known to be clinched yet.";
  return `${lead} A name appears here once it is sure of a prize, however the games end.`;
}

/** A section message's winners, and among them by score those who are sure of something. */
export function clinchers({ awards = [], sure }) {
  if (!sure) return awards;
  return [...awards, ...sure].sort((one, other) => other.score - one.score);
}

/** Whether their column of amounts needs cents. */
export const haveCents = (awards) =>
  awards.some((award) => hasCents(award.cash || award.sure_cash));

export const unnamed = ({ sure_unnamed: more }) => `and ${more} more who are sure of an award`;

/** The inside of a row for one of the `clinchers`. `children` follow the name. */
export function Winner({ award, section, cents, children }) {
  const verdict = verdictOfAward(award, section);
  return html`
    <${Status} status=${verdict.status} bare />
    <div class="grow">
      <p class="name">
        <strong><bdi>${award.name}</bdi></strong>
        ${" "}<span class="points soft figure">${points(award.score)}</span>
        ${children}
      </p>
      <p class="details soft">
        ${award.summary && html`<span>${award.summary}</span>`}
        <${TrophiesWon} player=${award} beside=${award.summary} />
        ${verdict.someTrophy && html`<${Trophy} name=${verdict.someTrophy} />`}
        ${verdict.pending && html`<span class="proviso">${verdict.pending} still pending</span>`}
        ${verdict.barring && html`<span class="proviso">${BARRING}</span>`}
      </p>
      ${verdict.reason && html`<p class="details reason soft">${verdict.reason}</p>`}
    </div>
    ${verdict.cash && html`<${Money} amount=${verdict.cash} cents=${cents} />`}
    ${verdict.atLeast && html`<${AtLeast} amount=${verdict.atLeast} cents=${cents} />`}
  `;
}

/** The inside of a row for an award by score that too many players have for each to be named. */
export const Holders = ({ award: { trophy, holders }, section }) => html`
  <${Status} status=${AWARDING[section.state].status} bare />
  <div class="grow">
    <p class="name"><strong>${count(holders, "player")}</strong></p>
    <p class="details soft"><${Trophy} name=${trophy} /></p>
  </div>
`;

/** The inside of a row for a prize on offer. `children` follow its label. */
export const Offer = ({
  prize: { label, amount, trophy, on_tiebreak: tied },
  status,
  cents,
  children,
}) => html`
  <${Status} status=${status} bare />
  <div class="grow">
    <p class="offer">
      <span>${label}</span>
      ${trophy && html`<${Trophy} name=${trophy} beside=${label} onTiebreak=${tied} />`}
    </p>
    ${children}
  </div>
  ${amount != null && html`<${Money} amount=${amount} cents=${cents} />`}
`;

export const pendingTitle = (section) => (section.held_back ? "Still to come" : "Pending prizes");

/** A section message's pending prizes, with the cash and the trophy for one place on one line. */
export const pendingPlaces = (section) =>
  [...grouped(section.pending || [], (prize) => prize.label)].map(([label, prizes]) => ({
    label,
    amount: prizes.map((prize) => prize.amount).find((amount) => amount != null),
    trophy: prizes.map((prize) => prize.trophy).find(Boolean),
  }));
