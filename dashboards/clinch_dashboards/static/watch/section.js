// One section or contest: its banner, and under it the chosen tab, player or team.

import { NotPublished } from "../public/empty.js";
import { sectionPath } from "../public/paths.js";
import { isClinching, onlyClinched } from "../public/prizes.js";
import { Banner, Messages } from "../shared/awards.js";
import { Empty, Notice, Progress, Tabs } from "../shared/controls.js";
import { stampOf, useTitle } from "../shared/hooks.js";
import { IS_COPY } from "../shared/published.js";
import { cautionsFirst, entrant, isDeciding, playersById } from "../shared/report.js";
import { html, useMemo } from "../shared/view.js";
import { WhatIf } from "../shared/what-if.js";
import { Awards } from "./awards.js";
import { Games } from "./games.js";
import { Announcement, Dateline } from "./overview.js";
import { Player } from "./player.js";
import { PrizeList } from "./prize-list.js";
import { playerHref, sectionHref, teamHref } from "./routes.js";
import { Standings } from "./standings.js";
import { Team } from "./team.js";

const Supposing = ({ report }) => html`
  <${WhatIf} path=${sectionPath(report, "what-if")} report=${report} stamp=${stampOf(report)} />
`;

const TABS = [
  { tab: "", label: "Awards", View: Awards },
  { tab: "standings", label: "Standings", View: Standings },
  { tab: "prizes", label: "Prize list", View: PrizeList },
  {
    tab: "games",
    label: "Games",
    View: Games,
    offered: (section) => section.remaining_games > 0 && !section.contest,
  },
  {
    tab: "what-if",
    label: "What if",
    View: Supposing,
    offered: ({ contest, public_view, state }) =>
      !IS_COPY &&
      !contest &&
      public_view === "everything" &&
      ["over_limit", "final_round"].includes(state),
  },
];

const LISTS_WINNERS = [Awards, Standings, PrizeList];

const tabsOf = (section) =>
  TABS.filter(({ offered }) => !offered || (offered(section) && !section.held_back));

function viewOf(section, { tab }) {
  if (tab === entrant(section)) return section.contest ? Team : Player;
  return (tabsOf(section).find((each) => each.tab === tab) || TABS[0]).View;
}

/** The first tab lives on the small pushed message, so a hall of phones costs no requests. */
export function needsReport(section, route) {
  if (section.public_view === "nothing") return false;
  const ranges = section.public_view === "everything" && isDeciding(section);
  return ranges || viewOf(section, route) !== Awards;
}

function Body({ tournament, section, route, report, problem }) {
  const View = viewOf(section, route);
  const players = useMemo(() => report && playersById(report), [report]);
  const player = players && players.get(route.playerId);
  useTitle(player && player.name, section.name);
  if (section.public_view === "nothing") return html`<${NotPublished} />`;
  if (problem && !problem.passing) return html`<${Notice} tone="danger">${problem.message}<//>`;
  if (!report && View !== Awards) return html`<${Progress} label="Loading the report…" />`;
  if (section.held_back && (View === Standings || (!player && [Player, Team].includes(View)))) {
    return html`<${Empty} icon="trophy" title="Kept for the prize-giving">
      Each winner appears under Awards when they are called, and then the standings.
    <//>`;
  }
  if (View === Player && !player) {
    return html`<${Empty} icon="search" title="No such player">
      They are not in this section. Try the search above.
    <//>`;
  }
  if (View === Supposing) return html`<${Supposing} report=${report} />`;
  const hrefOf = ({ id }) => (section.contest ? teamHref : playerHref)(section.id, id);
  if (View === Games)
    return html`<${Games} report=${report} players=${players} hrefOf=${hrefOf} />`;
  const [cautions, others] = cautionsFirst((View === Awards ? section : report).messages);
  const hidesRanges = isClinching(section) && section.public_view === "clinched";
  const shown = { tournament, section, report, players, player, hrefOf, route };
  return html`
    <${Messages} report=${{ messages: cautions }} />
    ${hidesRanges && LISTS_WINNERS.includes(View) && html`<p class="small soft">${onlyClinched(section)}</p>`}
    <${View} ...${shown} />
    <${Messages} report=${{ messages: others }} />
  `;
}

export function Section({ live, section, route, fetched: { data, problem } }) {
  const View = viewOf(section, route);
  // A report made under an earlier setting holds too little, or more than is now public.
  const report = data && data.public_view === section.public_view ? data : null;
  // The banner belongs to the figures under it, and a fetched report may lag the pushed message.
  const shown = View === Awards ? section : report || section;
  const tabs = tabsOf(section).map((each) => ({
    href: sectionHref(section.id, each.tab),
    label: each.label,
    current: each.View === View,
  }));
  return html`
    <header class="section-head">
      <h2>${section.name}</h2>
      <${Dateline} section=${shown} />
    </header>
    <${Banner} report=${shown} />
    ${section.public_view !== "nothing" && html`<${Tabs} label="This section" tabs=${tabs} />`}
    ${View === Awards && html`<${Announcement} tournament=${live.tournament} />`}
    <${Body}
      tournament=${live.tournament}
      section=${section}
      route=${route}
      report=${report}
      problem=${problem}
    />
  `;
}
