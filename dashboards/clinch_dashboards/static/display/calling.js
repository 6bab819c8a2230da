// The award that is being called at the prize-giving, large enough for the back of the hall.

import { count, listed, money, points } from "../shared/format.js";
import { Icon } from "../shared/icons.js";
import { html, useEffect, useState } from "../shared/view.js";
import { clampedRem, usePortrait } from "./type-size.js";

/** The award to show, for as long as the service says. The display's own clock may be wrong. */
export function useCalledAward(tournament) {
  const { award, seconds } = (tournament && tournament.calling) || {};
  const [over, setOver] = useState(null);
  useEffect(() => {
    if (!award) return undefined;
    const timer = setTimeout(() => setOver(award.at), 1000 * seconds);
    return () => clearTimeout(timer);
  }, [award && award.at]);
  return award && award.at !== over ? award : null;
}

const Winner = ({ winner: { name, score, cash, members }, currency }) => html`
  <li>
    <p class="winner"><bdi>${name}</bdi></p>
    <p class="won">
      ${score ? points(score) : "Still playing"}${cash && html` · <strong>${money(cash, false, currency)}</strong>`}
    </p>
    ${members.length > 0 && html`<p class="members">${listed(members, 12)}</p>`}
  </li>
`;

export function Calling({ award, event }) {
  const { section_name: section, title, trophy, winners, holders, currency } = award;
  // "1st place trophy" needs no "1st" before it.
  const titled = !trophy || !`${trophy} `.startsWith(`${title} `);
  const columns = winners.length > 3 ? 2 : 1;
  // The names are as large as their number and their length allow.
  const room = usePortrait() ? 70 : 130;
  const rows = Math.ceil(winners.length / columns) || 1;
  const letters = Math.max(12, ...winners.map(({ name }) => name.length));
  const size = Math.min(room / columns / letters, 15 / rows);
  const sizes = {
    "--columns": String(columns),
    "--size": clampedRem(1.8, size, 10),
    "--won-size": clampedRem(1.5, size / 2.6, 3.6),
    "--members-size": clampedRem(1.5, size / 2.6, 2.6),
  };
  return html`
    <main class="calling" style=${sizes} aria-live="polite">
      <header>
        <p class="eyebrow">${event}</p>
        <h1>${section}</h1>
      </header>
      <h2>
        ${titled && html`<span>${title}</span>`}
        ${trophy && html`<span><${Icon} name="trophy" />${trophy}</span>`}
      </h2>
      <ul class="plain">
        ${winners.map((each) => html`<${Winner} key=${each.id} winner=${each} currency=${currency} />`)}
        ${winners.length === 0 && html`<li><p class="winner">${count(holders, "player")}</p></li>`}
      </ul>
    </main>
  `;
}
