// One tournament: follows it live, and shows the page or section that the address names.

import { Button, Empty, LinkState, Progress, StaleNotice } from "../../shared/controls.js";
import { showMoneyOf } from "../../shared/format.js";
import { stampOf, useFetched, useLive, useTitle } from "../../shared/hooks.js";
import { html, useEffect } from "../../shared/view.js";
import { AllAwards } from "../closing/all-awards.js";
import { PrizeGiving } from "../closing/prize-giving.js";
import { ThisComputer } from "../computer/computer.js";
import { useComputer } from "../computer/state.js";
import { TeamPrizes } from "../contests/team-prizes.js";
import { ExportPage } from "../files/export.js";
import { ImportPage } from "../files/import.js";
import { Frame } from "../frame.js";
import { Loaded, readAgain, useRead } from "../kit/service.js";
import { AllPayouts } from "../payouts/all-sections.js";
import { EventFund } from "../prizes/event-fund.js";
import { PublishingAlarm } from "../publish/publish.js";
import { HOME } from "../routes.js";
import { Section } from "../section/section.js";
import { Navigation } from "./navigation.js";
import { Overview } from "./overview.js";
import { OpenDisplay, Screens } from "./screens.js";
import { TournamentSettings } from "./settings.js";
import { Staff } from "./staff.js";

const PAGES = {
  overview: { label: "Overview", Page: Overview },
  payouts: { label: "Payout desk", Page: AllPayouts },
  fund: { label: "Prize fund", Page: EventFund, wholeEvent: true },
  teams: { label: "Team prizes", Page: TeamPrizes, wholeEvent: true },
  awards: { label: "All awards", Page: AllAwards, wholeEvent: true },
  "prize-giving": { label: "Prize-giving", Page: PrizeGiving, wholeEvent: true },
  import: { label: "Import", Page: ImportPage },
  export: { label: "Export", Page: ExportPage },
  screens: { label: "Screens", Page: Screens },
  staff: { label: "Staff", Page: Staff },
  settings: { label: "Settings", Page: TournamentSettings },
};
const PAGES_AT_THE_COMPUTER = {
  ...PAGES,
  computer: { label: "This computer", Page: ThisComputer },
};

/**
 * The live messages as the pages use them. Each has its `api` path and a `stamp` that changes with
 * its report; a section's `written` changes sooner, with each write, and it is `behind` between.
 */
function assemble({ tournament, all, written }) {
  const reports = new Map(all.map((message) => [message.id, message]));
  const whole = {
    ...tournament,
    api: `/api/tournaments/${tournament.id}`,
    stamp: [tournament, ...all].map(stampOf).join(),
  };
  function held({ id, name }) {
    const message = reports.get(id);
    return {
      ...message,
      id,
      name,
      epoch: tournament.epoch,
      whole,
      tournament: tournament.id,
      api: `/api/sections/${id}`,
      locked: message?.state === "locked",
      stamp: stampOf(message),
      behind: written[id] > message?.version,
      written: `${tournament.epoch}/${Math.max(written[id] ?? 0, message?.version ?? 0)}`,
    };
  }
  whole.sections = tournament.sections.map(held);
  whole.contests = tournament.contests.map((contest) => ({ ...held(contest), contest }));
  whole.all = [...whole.sections, ...whole.contests];
  return whole;
}

const Waiting = () => html`<${Progress} label="Loading…" />`;

/** A section that was made a moment ago has yet to be announced; any other is not found. */
const UnknownSection = ({ id, stamp }) =>
  html`<${Loaded} source=${useRead(`/api/sections/${id}/boards`, stamp)}>${Waiting}<//>`;

function contents(tournament, { page, section: id, tab }, clerk) {
  const open = clerk ? tournament.sections : tournament.all;
  const section = open.find((each) => each.id === id) ?? (clerk && open[0]);
  if (section) {
    const body = html`<${Section}
      key=${section.id}
      section=${section}
      tab=${tab}
      clerk=${clerk}
    />`;
    return { current: section.id, label: section.name, body };
  }
  if (clerk)
    return {
      body: html`<${Empty} title="No sections yet">
        The boards will appear here once the director adds them.
      <//>`,
    };
  if (id) return { body: html`<${UnknownSection} id=${id} stamp=${tournament.revision} />` };
  const current = Object.hasOwn(PAGES_AT_THE_COMPUTER, page) ? page : "overview";
  const { label, Page } = PAGES_AT_THE_COMPUTER[current];
  return { current, label, body: html`<${Page} tournament=${tournament} />` };
}

const Refused = ({ problem }) => html`
  <${Empty} icon="warning" title="Cannot open this tournament">
    <p>${problem.message}</p>
    <${Button} href=${HOME}>All tournaments<//>
  <//>
`;

export function Tournament({ id, session, route }) {
  const live = useLive(`/api/tournaments/${id}/live`);
  // A revoked invitation closes the socket, but polling just goes on in the public's view.
  const polled = useFetched(live.link === "polling" ? "/api/session" : null, live.heardAt);
  useEffect(readAgain, [live.link, polled.data?.role === null]);
  const clerk = session.role === "clerk";
  const pages = useComputer(session.role === "owner").data?.computer
    ? PAGES_AT_THE_COMPUTER
    : PAGES;
  const tournament = live.link !== "refused" && live.tournament && assemble(live);
  const { current, label, body } = tournament ? contents(tournament, route, clerk) : {};
  useTitle(label, tournament?.name);
  showMoneyOf(
    live,
    live.all.find((each) => each.id === current),
  );

  const tools = html`
    <${LinkState} link=${live.link} />
    ${tournament && !clerk && html`<${OpenDisplay} kind="small on-masthead" tournament=${id} />`}
  `;
  const navigation =
    tournament &&
    (!clerk || tournament.sections.length > 1) &&
    html`<${Navigation}
      tournament=${tournament}
      pages=${clerk ? {} : pages}
      contests=${clerk ? [] : tournament.contests}
      current=${current}
      tab=${route.tab}
    />`;
  return html`
    <${StaleNotice} sources=${[live]} />
    <${Frame} session=${session} title=${tournament?.name} tools=${tools} navigation=${navigation}>
      ${tournament && !clerk && current !== "screens" && html`<${PublishingAlarm} tournament=${tournament} />`}
      ${
        body ?? (live.link === "refused" ? html`<${Refused} problem=${live.problem} />` : Waiting())
      }
    <//>
  `;
}
