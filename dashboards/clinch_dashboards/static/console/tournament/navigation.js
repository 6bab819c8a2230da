// The way between a tournament's pages and sections: a rail on a laptop, one menu on a phone.

import { html, useEffect, useRef } from "../../shared/view.js";
import { go, sectionLink, tournamentLink } from "../routes.js";
import { Stage } from "../section/stage.js";

const WHOLE_EVENT = "Whole event";

/** `current` is a page's name or a section's id. Changing sections keeps the `tab`. */
export function Navigation({ tournament, pages, contests, current, tab }) {
  const linkTo = (section) => ({
    id: section.id,
    label: section.name,
    href: sectionLink(section, tab),
    section,
  });
  const linksToPages = (wholeEvent) =>
    Object.entries(pages)
      .filter(([, page]) => Boolean(page.wholeEvent) === wholeEvent)
      .map(([id, { label }]) => ({ id, label, href: tournamentLink(tournament.id, id) }));
  const groups = Object.entries({
    Tournament: linksToPages(false),
    [WHOLE_EVENT]: linksToPages(true),
    Sections: tournament.sections.map(linkTo),
    Teams: contests.map(linkTo),
  }).filter(([, links]) => links.length > 0);

  // A club night with one section needs none of these pages.
  const wanted = tournament.all.length > 1 || Boolean(pages[current]?.wholeEvent);
  const link = ({ id, label, href, section }) => html`
    <a key=${id} href=${href} aria-current=${id === current ? "page" : null}>
      <span>${label}</span>
      ${section && html`<${Stage} section=${section} />`}
    </a>
  `;

  const rail = useRef(null);
  useEffect(() => {
    rail.current.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [current]);

  return html`
    <nav ref=${rail} class="rail no-print" aria-label="Tournament">
      <select aria-label="Go to" onChange=${(event) => go(event.target.value)}>
        ${groups.map(
          ([title, links]) => html`
            <optgroup label=${title}>
              ${links.map(
                ({ id, label, href }) =>
                  html`<option key=${id} value=${href} selected=${id === current}>
                    ${label}
                  </option>`,
              )}
            </optgroup>
          `,
        )}
      </select>
      ${groups.map(([title, links]) =>
        title === WHOLE_EVENT
          ? html`<details open=${wanted}>
              <summary class="eyebrow soft">${title}</summary>
              ${links.map(link)}
            </details>`
          : html`<div>
              <p class="eyebrow soft">${title}</p>
              ${links.map(link)}
            </div>`,
      )}
    </nav>
  `;
}
