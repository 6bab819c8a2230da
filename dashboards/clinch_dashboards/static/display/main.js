// The pairing-room display: one section or contest at a time, for hours, with nobody at the keyboard.

import { NoSections, isEmpty } from "../public/empty.js";
import { tournamentPath } from "../public/paths.js";
import { Banner } from "../shared/awards.js";
import { Brand, LinkState, StaleNotice } from "../shared/controls.js";
import { clock, showMoneyOf } from "../shared/format.js";
import { useLive, useTitle } from "../shared/hooks.js";
import { Icon } from "../shared/icons.js";
import { IS_COPY } from "../shared/published.js";
import { roundOf } from "../shared/report.js";
import { html, render } from "../shared/view.js";
import { Calling, useCalledAward } from "./calling.js";
import { useFreshAwards } from "./fresh.js";
import { Notes, Panels } from "./panels.js";
import { Remote, useScreenAwake } from "./remote.js";
import { Turning, useRotation } from "./rotation.js";
import { clampedRem, usePortrait } from "./type-size.js";

/** The most letters of a heading that fit on one line in its smallest type. */
const ONE_LINE = 34;

/** The sections named in the address, or else the director's choice, or else all of them. */
function chosenSections({ tournament, all }) {
  const among = (ids) => (ids || []).flatMap((id) => all.filter((each) => each.id === id));
  const named = new URLSearchParams(location.search).getAll("section");
  const chosen =
    tournament &&
    tournament.display_sections &&
    tournament.display_sections.concat(tournament.display_contests);
  const choices = [among(named), among(chosen), all];
  return choices.find((choice) => choice.length > 0) || [];
}

/** For a phone that cannot scan. A published copy is in a folder of somebody's site. */
function toType(address) {
  const { host, pathname } = new URL(address);
  return pathname.endsWith("/index.html") ? host + pathname.replace(/\/index\.html$/, "") : host;
}

function SpectatorCode({ tournament }) {
  const address = tournament.spectator_url;
  const reachable = tournament.reachable || tournament.published_display_url;
  const picture = IS_COPY ? tournament.qr : tournamentPath("qr.svg", { for: address });
  if (!picture) return null;
  return html`
    <figure class="code">
      <figcaption>
        <strong>${reachable ? "Scan to follow on your phone" : "Spectator page"}</strong>
        <span class="soft"> ${reachable ? toType(address) : "Open to this computer only"} </span>
      </figcaption>
      <a href=${address}>
        <img src=${picture} alt="QR code for ${address}" />
      </a>
    </figure>
  `;
}

// Sections of one event often differ in their last word alone, so a long name is set smaller.
function Headline({ text }) {
  const fontSize = clampedRem(2, (usePortrait() ? 44 : 68) / text.length, 3.8);
  return html`<h1 class=${text.length > ONE_LINE ? "long" : null} style=${{ fontSize }}>
    ${text}
  </h1>`;
}

const Masthead = ({ tournament, section }) => html`
  <header class="masthead">
    <div class=${section && section.banner ? "titles" : "titles alone"}>
      <p class="event eyebrow">
        ${section && section.name !== tournament.name ? tournament.name : html`<${Brand} />`}
      </p>
      <div class="headline">
        <${Headline} text=${(section || tournament || { name: "Live prizes" }).name} />
        ${section && html`<p class="round soft">${roundOf(section)}</p>`}
      </div>
    </div>
    ${tournament && html`<${SpectatorCode} tournament=${tournament} />`}
    ${section && html`<${Banner} report=${section} />`}
  </header>
`;

const Footer = ({ live, rotation: { section, index, total, next } }) => html`
  <footer class="foot">
    ${
      live.tournament &&
      live.tournament.display_text &&
      html`<p class="announcement"><${Icon} name="info" />${live.tournament.display_text}</p>`
    }
    ${section && html`<${Notes} key=${section.id} section=${section} />`}
    <div class="colophon soft">
      ${total > 1 && html`<p class="up-next">${index + 1} of ${total} · next: <strong>${next.name}</strong></p>`}
      <p>
        ${section && `Last change ${clock(section.updated_at)} `}
        <${LinkState} link=${live.link} age=${live.age} />
      </p>
    </div>
  </footer>
`;

function Display() {
  const live = useLive(tournamentPath("live"));
  const rotation = useRotation(isEmpty(live) ? [] : chosenSections(live));
  const { section } = rotation;
  const fresh = useFreshAwards(live.all, rotation);
  useTitle(live.tournament && live.tournament.name);
  useScreenAwake();
  const award = useCalledAward(live.tournament);
  if (award) return html`<${Calling} award=${award} event=${live.tournament.name} />`;
  showMoneyOf(live, section);
  return html`
    <div class="display">
      <${StaleNotice} sources=${[live]} sections=${[section]} />
      <${Masthead} tournament=${live.tournament} section=${section} />
      <${Turning.Provider} value=${rotation}>
        ${
          section
            ? html`<${Panels} key=${section.id} section=${section} fresh=${fresh} />`
            : html`<main class="panels"><${NoSections} live=${live} /></main>`
        }
        <${Footer} live=${live} rotation=${rotation} />
      <//>
      <${Remote} rotation=${rotation} />
    </div>
  `;
}

render(html`<${Display} />`, document.body);
