// One section or contest: its banner, its alerts and its tabs. A clerk gets the results only.

import { Banner } from "../../shared/awards.js";
import { Button, Empty, Notice, Progress, Tabs } from "../../shared/controls.js";
import { useSettled } from "../../shared/hooks.js";
import { roundOf } from "../../shared/report.js";
import { html } from "../../shared/view.js";
import { Awards } from "../awards/awards.js";
import { Pending } from "../awards/pending.js";
import { Entries } from "../contests/entries.js";
import { ContestSettings } from "../contests/settings.js";
import { TeamStandings } from "../contests/standings.js";
import { useRead } from "../kit/service.js";
import { Pairings } from "../pairings/pairings.js";
import { Payouts } from "../payouts/desk.js";
import { Players } from "../players/players.js";
import { Prizes } from "../prizes/editor.js";
import { Results } from "../results/results.js";
import { sectionLink, tournamentLink } from "../routes.js";
import { Alerts } from "./alerts.js";
import { History } from "./history.js";
import { LockButton } from "./lock.js";
import { Settings } from "./settings.js";

const LATE_AFTER = 3_000;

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

const CONTEST_TABS = {
  standings: ["Standings", TeamStandings],
  entries: ["Entries", Entries],
  pending: TABS.pending,
  awards: TABS.awards,
  payouts: TABS.payouts,
  history: TABS.history,
  settings: ["Settings", ContestSettings],
};

const Failed = () => html`
  <${Notice} tone="danger">
    <strong>The prizes could not be worked out, so the screens may be out of date. </strong>
    Results are still saved. The service keeps trying, and its log has the cause.
  <//>
`;

const Damaged = ({ section, problem, clerk }) => html`
  <${Empty} icon="warning" title="Cannot open this section">
    <p>${problem.message}</p>
    ${!clerk && html`<${Button} href=${tournamentLink(section.tournament)}>See what to restore<//>`}
  <//>
`;

/** No message comes for a report that fails, so one that is missing or late is asked for. */
function useReportProblem(section) {
  const late = useSettled(section.behind, LATE_AFTER) && section.behind;
  const path = late || !section.state ? `${section.api}/report` : null;
  return useRead(path, section.written).problem;
}

function ReportState({ section, failed }) {
  if (!section.state && !failed) return html`<${Progress} label="Working out the prizes…" />`;
  return html`<${Banner} report=${section} />${failed && html`<${Failed} />`}`;
}

/** Results and corrections need no report, and do not wait for one that is slow or fails. */
export function Section({ section, tab: asked, clerk }) {
  const tabs = section.contest ? CONTEST_TABS : TABS;
  const tab = !clerk && Object.hasOwn(tabs, asked) ? asked : Object.keys(tabs)[0];
  const [, Tab] = tabs[tab];
  const links = Object.entries(tabs).map(([name, [label]]) => ({
    label,
    href: sectionLink(section, name),
    current: name === tab,
  }));
  const problem = useReportProblem(section);
  const head = html`
    <header class="section-head">
      <p class="eyebrow print-only">${section.whole.name}</p>
      <h1>${section.name}</h1>
      <span class="soft">${roundOf(section)}</span>
      ${!clerk && html`<${LockButton} section=${section} />`}
    </header>
  `;
  if (problem?.body?.code === "damaged")
    return html`${head}<${Damaged} section=${section} problem=${problem} clerk=${clerk} />`;
  return html`
    ${head}
    <${ReportState} section=${section} failed=${problem?.status === 500} />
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
