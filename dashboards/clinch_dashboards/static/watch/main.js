// The spectator page: find a player, and follow a section's prizes.

import { NoSections, isEmpty } from "../public/empty.js";
import { sectionPath, tournamentPath } from "../public/paths.js";
import { keepScrollPositions } from "../shared/back.js";
import { Brand, Empty, LinkState, StaleNotice, ThemeSwitch } from "../shared/controls.js";
import { showMoneyOf } from "../shared/format.js";
import { stampOf, useFetched, useHash, useLive } from "../shared/hooks.js";
import { classes, html, render, useEffect, useRef } from "../shared/view.js";
import { Overview, SectionLinks } from "./overview.js";
import { readRoute } from "./routes.js";
import { Search } from "./search.js";
import { Section, needsReport } from "./section.js";

/** A section or a player. A new one starts at the top; a change of tab stays put. */
const placeOf = ({ sectionId = "", playerId }) => `${sectionId}/${playerId}`;

/** Takes screen readers to each new place. */
function useArrival(place) {
  const main = useRef(null);
  const last = useRef(place);
  useEffect(() => {
    if (last.current === place) return;
    last.current = place;
    // Old iPhones ignore `preventScroll`.
    const top = scrollY;
    main.current.focus();
    scrollTo(0, top);
  }, [place]);
  return main;
}

/** Their reports may be yet to come. */
const announced = ({ tournament }) => [...tournament.sections, ...tournament.contests];

function Content({ live, route, section, fetched }) {
  if (isEmpty(live)) return html`<${NoSections} live=${live} />`;
  if (section) {
    return html`
      <${Section}
        key=${section.id}
        live=${live}
        section=${section}
        route=${route}
        fetched=${fetched}
      />
    `;
  }
  if (!route.sectionId) return html`<${Overview} live=${live} />`;
  if (announced(live).some(({ id }) => id === route.sectionId)) {
    return html`<${NoSections} live=${live} sectionId=${route.sectionId} />`;
  }
  return html`<${Empty} icon="search" title="No such section">
    It may have been removed. <a href="#/">See all sections</a>.
  <//>`;
}

function Watch() {
  const live = useLive(tournamentPath("live"));
  const route = readRoute(useHash());
  const several = !isEmpty(live) && announced(live).length > 1;
  const wanted = route.sectionId || (several || isEmpty(live) ? null : live.sections[0].id);
  const section = live.all.find(({ id }) => id === wanted);
  const fetched = useFetched(
    section && needsReport(section, route) ? sectionPath(section, "report") : null,
    stampOf(section),
  );
  const main = useArrival(placeOf(route));
  showMoneyOf(live, section);
  return html`
    <${StaleNotice} sources=${[live, fetched]} sections=${live.all} />
    <header class=${classes("masthead", section && "compact")}>
      <div class="page">
        <div class="top row">
          <${Brand} />
          <span class="small"><${LinkState} link=${live.link} age=${live.age} /></span>
          <${ThemeSwitch} />
        </div>
        <h1><a href="#/">${live.tournament ? live.tournament.name : "Live prizes"}</a></h1>
        ${!isEmpty(live) && html`<${Search} withTeams=${live.contests.length > 0} />`}
      </div>
    </header>
    <div class="page body">
      ${several && section && html`<${SectionLinks} sections=${live.all} current=${section} />`}
      <main ref=${main} class="stack" tabindex="-1">
        <${Content} live=${live} route=${route} section=${section} fetched=${fetched} />
      </main>
    </div>
  `;
}

keepScrollPositions((hash) => placeOf(readRoute(hash)));
render(html`<${Watch} />`, document.body);
