// The body of the display: one section's awards, pending prizes, running games and notes.

import { NoPrizes, NotPublished } from "../public/empty.js";
import {
  AWARDING,
  Holders,
  Offer,
  Winner,
  clinchers,
  haveCents,
  isAwarding,
  isClinching,
  noAwards,
  onlyClinched,
  pendingPlaces,
  pendingTitle,
  unnamed,
} from "../public/prizes.js";
import { hasCents } from "../shared/format.js";
import { cautionsFirst } from "../shared/report.js";
import { classes, html } from "../shared/view.js";
import { Games } from "./games.js";
import { Pager } from "./pager.js";
import { TeamStandings } from "./teams.js";

function Awards({ section, fresh }) {
  const [awards, byScore] = [clinchers(section), section.by_score || []];
  const cents = haveCents(awards);
  return html`
    <${Pager} kind="awards" title=${AWARDING[section.state].title}>
      ${awards.length + byScore.length === 0 && html`<li class="none soft">${noAwards(section)}</li>`}
      ${awards.map(
        (award) => html`
          <li key=${award.id} class=${classes("award", fresh(award) && "fresh")}>
            <${Winner} award=${award} section=${section} cents=${cents}>
              ${fresh(award) && html`<span class="new eyebrow">New</span>`}
            <//>
          </li>
        `,
      )}
      ${section.sure_unnamed && html`<li class="none soft">${unnamed(section)}</li>`}
      ${byScore.map(
        (award) => html`
          <li key=${award.trophy} class="award">
            <${Holders} award=${award} section=${section} />
          </li>
        `,
      )}
    <//>
  `;
}

const Playoff = ({ players }) => html`
  <${Pager} kind="playoff" title="Playoff for first place">
    ${players.map(
      ({ id, name }) =>
        html`<li key=${id}>
          <p><bdi>${name}</bdi></p>
        </li>`,
    )}
  <//>
`;

function Pending({ title, places }) {
  const cents = places.some((place) => hasCents(place.amount));
  return html`
    <${Pager} kind="prizes" title=${title}>
      ${places.length === 0 && html`<li class="none soft">No prize is pending.</li>`}
      ${places.map(
        (place) => html`
          <li key=${place.label} class="prize">
            <${Offer} prize=${place} status="pending" cents=${cents} />
          </li>
        `,
      )}
    <//>
  `;
}

export function Notes({ section }) {
  const [cautions, others] = cautionsFirst(section.messages);
  const clinching = isClinching(section) && section.public_view !== "nothing";
  const textOf = (message) => message.text;
  const notes = [
    ...cautions.map(textOf),
    clinching && onlyClinched(section),
    ...others.map(textOf),
  ].filter(Boolean);
  return (
    notes.length > 0 &&
    html`
      <${Pager} kind="notes" title="Notes" grows>
        ${notes.map((note) => html`<li key=${note}>${note}</li>`)}
      <//>
    `
  );
}

export function Panels({ section, fresh }) {
  if (section.public_view === "nothing") {
    return html`<main class="panels"><${NotPublished} /></main>`;
  }
  const awarding = isAwarding(section);
  const places = pendingPlaces(section);
  const pending = places.length > 0 || isClinching(section);
  return html`
    <main class="panels">
      ${awarding && html`<${Awards} section=${section} fresh=${fresh} />`}
      ${pending && html`<${Pending} title=${pendingTitle(section)} places=${places} />`}
      ${!awarding && !pending && html`<${NoPrizes} />`}
      ${section.playoff && html`<${Playoff} players=${section.playoff} />`}
      ${
        section.contest
          ? !section.held_back && html`<${TeamStandings} section=${section} />`
          : section.remaining_games > 0 && html`<${Games} section=${section} />`
      }
    </main>
  `;
}
