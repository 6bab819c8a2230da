// A section's first tab: who has won what, and which prizes are pending.

import { Money, Status, Trophy } from "../shared/awards.js";
import { useShowMore } from "../shared/controls.js";
import { hasCents, points } from "../shared/format.js";
import { Icon } from "../shared/icons.js";
import { Prospects, RangeKey } from "../shared/prospects.js";
import {
  AWARDS_TITLES,
  AwardDetails,
  NoPrizes,
  ONLY_CLINCHED,
  awardStatus,
  noAwards,
  pendingPlaces,
} from "../shared/public.js";
import { mayWin } from "../shared/report.js";
import { html } from "../shared/view.js";

function Winners({ section, hrefOf }) {
  const awards = section.awards ?? [];
  const [shown, more] = useShowMore(awards, 50);
  const cents = awards.some((award) => hasCents(award.cash));
  return html`
    <section class="list winners">
      <h3>${AWARDS_TITLES[section.state]}</h3>
      ${awards.length === 0 && html`<p class="line soft">${noAwards(section)}</p>`}
      <ul class="plain">
        ${shown.map(
          (award) => html`
            <li key=${award.id}>
              <a class="line" href=${hrefOf(award)}>
                <${Status} status=${awardStatus(section)} bare />
                <span class="grow">
                  <strong><bdi>${award.name}</bdi></strong>
                  <span class="points soft small figure">${points(award.score)}</span>
                  <span class="details small soft">
                    <${AwardDetails} award=${award} />
                  </span>
                </span>
                ${Number(award.cash) > 0 && html`<${Money} amount=${award.cash} cents=${cents} />`}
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

function Pending({ places }) {
  const [shown, more] = useShowMore(places, 50);
  const cents = places.some((place) => hasCents(place.amount));
  return html`
    <section class="list">
      <h3>Pending prizes</h3>
      <ul class="plain">
        ${shown.map(
          ({ label, amount, trophy }) => html`
            <li key=${label} class="line">
              <${Status} status="pending" bare />
              <span class="grow">
                ${label}
                ${trophy && html`<span class="details small soft"><${Trophy} name=${trophy} beside=${label} /></span>`}
              </span>
              <${Money} amount=${amount} cents=${cents} />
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
  const awarding = section.state in AWARDS_TITLES;
  if (!awarding && places.length === 0) {
    return html`<${NoPrizes} />`;
  }
  return html`
    ${section.state === "final_round" && !report && html`<p class="small soft">${ONLY_CLINCHED}</p>`}
    <div class="lists">
      <div class="stack">
        ${awarding && html`<${Winners} section=${section} hrefOf=${hrefOf} />`}
        ${report && html`<${Contenders} report=${report} hrefOf=${hrefOf} />`}
      </div>
      ${places.length > 0 && html`<${Pending} places=${places} />`}
    </div>
  `;
}
