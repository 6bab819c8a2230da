// What the display and the spectator page have in common: both show the public view of the
// tournament that their address names, even in a browser where a director is signed in.

import { Trophy } from "./awards.js";
import { Empty, Progress } from "./controls.js";
import { BARRING, grouped } from "./report.js";
import { html } from "./view.js";

const TOURNAMENT = location.pathname.split("/")[2];

export const publicPath = (path, query) =>
  `/api/${path}?${new URLSearchParams({ ...query, view: "public" })}`;

export const tournamentPath = (path, query) =>
  publicPath(`tournaments/${TOURNAMENT}/${path}`, query);

/** Whether `live` has no section to show, so that NoSections must say why. */
export const isEmpty = (live) => live.link === "refused" || live.sections.length === 0;

export function NoSections({ live: { tournament, link, problem } }) {
  if (link === "refused") {
    return problem.status === 404
      ? html`<${Empty} icon="search" title="No such tournament">
          Nothing is published at this address. Ask the director for the current link.
        <//>`
      : html`<${Empty} icon="warning" title="Cannot show this tournament">${problem.message}<//>`;
  }
  if (tournament?.sections.length === 0) {
    return html`<${Empty} title="No sections yet">
      Prizes will appear here by themselves once the director adds a section.
    <//>`;
  }
  return html`<div class="empty"><${Progress} label="Loading the tournament…" /></div>`;
}

export const NotPublished = () => html`
  <${Empty} icon="lock" title="Prizes are not shown here">
    Ask the director about this section’s prizes.
  <//>
`;

export const NoPrizes = () => html`
  <${Empty} icon="trophy" title="No prizes announced yet">
    They will appear here once the director sets them.
  <//>
`;

/** What a section message's list of awards is called in each state that has one. */
export const AWARDS_TITLES = {
  final_round: "Clinched",
  awaiting_lock: "Provisional awards",
  locked: "Prize winners",
};

export const awardStatus = (section) =>
  ({ final_round: "clinched", awaiting_lock: "won", locked: "final" })[section.state];

/** What stands under a winner's name in a section message's awards. */
export const AwardDetails = ({ award }) => html`
  ${award.summary && html`<span>${award.summary}</span>`}
  ${award.trophies?.map((name) => html`<${Trophy} name=${name} beside=${award.summary} />`)}
  ${
    award.partial &&
    html`<span class="proviso"
      >${award.cash == null ? "the rest" : "a trophy"} is still pending</span
    >`
  }
  ${award.barring && html`<span class="proviso">${BARRING}</span>`}
`;

export const noAwards = (section) =>
  section.state === "final_round"
    ? "Nothing is clinched yet. A name appears here once no remaining game can change its prize."
    : "No prizes were awarded in this section.";

export const ONLY_CLINCHED = "Only clinched prizes are shown with a winner; the rest are pending.";

/** A section message's pending prizes, with the cash and the trophy for one place on one line. */
export const pendingPlaces = (section) =>
  [...grouped(section.pending ?? [], (prize) => prize.label)].map(([label, prizes]) => ({
    label,
    amount: prizes.find((prize) => prize.amount != null)?.amount,
    trophy: prizes.find((prize) => prize.trophy)?.trophy,
  }));
