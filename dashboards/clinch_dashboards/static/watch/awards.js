// A section's first tab: who has won what, and which prizes are pending.

import { NoPrizes } from "../public/empty.js";
import {
  AWARDING,
  Holders,
  Offer,
  Winner,
  clinchers,
  haveCents,
  isAwarding,
  noAwards,
  pendingPlaces,
  pendingTitle,
  unnamed,
} from "../public/prizes.js";
import { useShowMore } from "../shared/controls.js";
import { hasCents } from "../shared/format.js";
import { Icon } from "../shared/icons.js";
import { Prospects, RangeKey } from "../shared/prospects.js";
import { mayWin } from "../shared/report.js";
import { html } from "../shared/view.js";
import { sectionHref } from "./routes.js";

function Winners({ section, hrefOf }) {
  const [awards, byScore] = [clinchers(section), section.by_score || []];
  const [shown, more] = useShowMore(awards, 50, "awards");
  const cents = haveCents(awards);
  return html`
    <section class="list winners">
      <h3>${AWARDING[section.state].title}</h3>
      ${awards.length + byScore.length === 0 && html`<p class="line soft">${noAwards(section)}</p>`}
      <ul class="plain">
        ${shown.map(
          (award) => html`
            <li key=${award.id}>
              <a class="line" href=${hrefOf(award)}>
                <${Winner} award=${award} section=${section} cents=${cents} />
                <${Icon} name="forward" />
              </a>
            </li>
          `,
        )}
        ${section.sure_unnamed && !more && html`<li class="line soft">${unnamed(section)}</li>`}
        ${byScore.map(
          (award) => html`
            <li key=${award.trophy}>
              <a class="line" href=${sectionHref(section.id, "prizes")}>
                <${Holders} award=${award} section=${section} />
                <${Icon} name="forward" />
              </a>
            </li>
          `,
        )}
      </ul>
      ${more}
    </section>
  `;
}

function Pending({ title, places }) {
  const [shown, more] = useShowMore(places, 50, "pending");
  const cents = places.some((place) => hasCents(place.amount));
  return html`
    <section class="list">
      <h3>${title}</h3>
      <ul class="plain">
        ${shown.map(
          (place) => html`
            <li key=${place.label} class="line">
              <${Offer} prize=${place} status="pending" cents=${cents} />
            </li>
          `,
        )}
      </ul>
      ${more}
    </section>
  `;
}

function Contenders({ report, hrefOf }) {
  const players = report.players.filter((player) => player.status === "pending" && mayWin(player));
  return (
    players.length > 0 &&
    html`
      <section class="list">
        <h3>Still in the running</h3>
        <${RangeKey} players=${players} />
        <${Prospects} players=${players} report=${report} hrefOf=${hrefOf} />
      </section>
    `
  );
}

export function Awards({ section, report, hrefOf }) {
  const places = pendingPlaces(section);
  const awarding = isAwarding(section);
  if (!awarding && places.length === 0) {
    return html`<${NoPrizes} />`;
  }
  return html`
    <div class="lists">
      <div class="stack">
        ${awarding && html`<${Winners} section=${section} hrefOf=${hrefOf} />`}
        ${report && html`<${Contenders} report=${report} hrefOf=${hrefOf} />`}
      </div>
      ${places.length > 0 && html`<${Pending} title=${pendingTitle(section)} places=${places} />`}
    </div>
  `;
}
