// One section: its banner, its alerts and its tabs. A clerk gets the results only.

import { Banner } from "../../shared/awards.js";
import { Notice, Progress, Tabs } from "../../shared/controls.js";
import { roundOf } from "../../shared/report.js";
import { html } from "../../shared/view.js";
import { Awards } from "../awards/awards.js";
import { Pending } from "../awards/pending.js";
import { useRead } from "../kit/service.js";
import { Pairings } from "../pairings/pairings.js";
import { Payouts } from "../payouts/desk.js";
import { Players } from "../players/players.js";
import { Prizes } from "../prizes/editor.js";
import { Results } from "../results/results.js";
import { sectionLink } from "../routes.js";
import { Alerts } from "./alerts.js";
import { History } from "./history.js";
import { LockButton } from "./lock.js";
import { Settings } from "./settings.js";

const TABS = {
  results: ["Results", Results],
  pending: ["Pending", Pending],
  awards: ["Awards", Awards],
  payouts: ["Payouts", Payouts],
  prizes: ["Prizes", Prizes],
  players: ["Players", Players],
  pairings: ["Pairings", Pairings],
  history: ["History", History],
  settings: ["Settings", Settings],
};

/** No message comes for a report that fails, so it is asked for, to hear of that. */
function NoReport({ section }) {
  const { problem } = useRead(`${section.api}/report`, section.written);
  return problem?.status === 500
    ? html`<${Notice} tone="danger">
        The prizes of this section could not be worked out; the service's log has the cause. Results
        are still saved, and each change tries again.
      <//>`
    : html`<${Progress} label="Working out the prizes…" />`;
}

export function Section({ section, tab: asked, clerk }) {
  const tab = !clerk && Object.hasOwn(TABS, asked) ? asked : "results";
  const [, Tab] = TABS[tab];
  const links = Object.entries(TABS).map(([name, [label]]) => ({
    label,
    href: sectionLink(section, name),
    current: name === tab,
  }));
  return html`
    <header class="section-head">
      <p class="eyebrow print-only">${section.whole.name}</p>
      <h1>${section.name}</h1>
      <span class="soft">${roundOf(section)}</span>
      ${!clerk && html`<${LockButton} section=${section} />`}
    </header>
    ${
      // Results and corrections need no report, and must not wait for one that is slow or fails.
      section.state
        ? html`<${Banner} report=${section} />`
        : html`<${NoReport} section=${section} />`
    }
    ${
      !clerk &&
      html`
        <${Tabs} label="Section" tabs=${links} />
        ${section.state && html`<${Alerts} section=${section} tab=${tab} />`}
      `
    }
    <${Tab} section=${section} clerk=${clerk} />
  `;
}
