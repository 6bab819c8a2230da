// The ways to a section: a card for each, and beside an open section a list of the others.

import { Banner, Status } from "../shared/awards.js";
import { Notice } from "../shared/controls.js";
import { clock, count } from "../shared/format.js";
import { useTitle } from "../shared/hooks.js";
import { Icon } from "../shared/icons.js";
import { roundOf } from "../shared/report.js";
import { html } from "../shared/view.js";
import { sectionHref } from "./routes.js";

/** How far the section has come, and when it last changed. */
export function Dateline({ section }) {
  const playing =
    section.remaining_games > 0 && `${count(section.remaining_games, "game")} in play`;
  return html`
    <p class="details soft">
      <span>${[roundOf(section), playing].filter(Boolean).join(", ")}</span>
      <span>Last change ${clock(section.updated_at)}</span>
    </p>
  `;
}

export const Announcement = ({ tournament }) =>
  tournament.display_text && html`<${Notice}>${tournament.display_text}<//>`;

const Cards = ({ label, sections }) => html`
  <ul class="sections plain" aria-label=${label}>
    ${sections.map(
      (section) => html`
        <li key=${section.id} class="card stack">
          <h2>
            <a href=${sectionHref(section.id)}>${section.name}</a>
            <${Icon} name="forward" />
          </h2>
          <${Dateline} section=${section} />
          <${Banner} report=${section} quiet />
        </li>
      `,
    )}
  </ul>
`;

export function Overview({ live: { tournament, sections, contests } }) {
  useTitle(tournament.name);
  return html`
    <${Announcement} tournament=${tournament} />
    <${Cards} label="Sections" sections=${sections} />
    ${
      contests.length > 0 &&
      html`<h2>Team prizes</h2>
        <${Cards} label="Team prizes" sections=${contests} />`
    }
  `;
}

export const SectionLinks = ({ sections, current }) => html`
  <nav class="section-links no-print" aria-label="Sections">
    <a class="back" href="#/"><${Icon} name="back" /> All sections</a>
    <ul class="plain">
      ${sections.map(
        ({ id, name, state }) => html`
          <li key=${id}>
            <a href=${sectionHref(id)} aria-current=${id === current.id ? "true" : null}>
              <span class="grow">${name}</span>
              <${Status} status=${state === "locked" ? "final" : "pending"} bare />
            </a>
          </li>
        `,
      )}
    </ul>
  </nav>
`;
