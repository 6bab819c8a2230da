// A section's winners and prizes, worded alike for the hall and for phones. Each page sets the
// rows in its own type.

import { Money, Status, TrophiesWon, Trophy } from "../shared/awards.js";
import { count, points } from "../shared/format.js";
import { BARRING, grouped, isDeciding } from "../shared/report.js";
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

export const ONLY_CLINCHED = "Only clinched prizes are shown with a winner.";

export function noAwards({ contest, state, exact, held_back: heldBack }) {
  if (heldBack) return "Each winner appears here when they are called at the prize-giving.";
  if (state === "playoff") return "Nothing is clinched before the playoff.";
  if (state !== "final_round")
    return `No prizes were awarded in this ${contest ? "contest" : "section"}.`;
  const lead = exact ? "Nothing is clinched yet." : "Nothing is known to be clinched yet.";
  return `${lead} A name appears here once no remaining game can change its prize.`;
}

/** The inside of a row for one of a section message's awards. `children` follow the name. */
export const Winner = ({ award, section, cents, children }) => html`
  <${Status} status=${AWARDING[section.state].status} bare />
  <div class="grow">
    <p class="name">
      <strong><bdi>${award.name}</bdi></strong>
      ${" "}<span class="points soft figure">${points(award.score)}</span>
      ${children}
    </p>
    <p class="details soft">
      ${award.summary && html`<span>${award.summary}</span>`}
      <${TrophiesWon} player=${award} beside=${award.summary} />
      ${
        award.partial &&
        html`<span class="proviso">${award.cash == null ? "cash" : "trophy"} still pending</span>`
      }
      ${award.barring && html`<span class="proviso">${BARRING}</span>`}
    </p>
  </div>
  ${Number(award.cash) > 0 && html`<${Money} amount=${award.cash} cents=${cents} />`}
`;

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
