// The parts of a prize report, so that every screen shows them alike.

import { Notice } from "./controls.js";
import { capitalised, money, moneyRange } from "./format.js";
import { Icon } from "./icons.js";
import { classes, html } from "./view.js";

/**
 * The report's banner, letter for letter. Takes anything that has `state` and `banner`.
 * A `quiet` one, for a list of many, is paler and is not read out when it changes.
 */
export function Banner({ report: { state, banner }, quiet }) {
  if (!banner) return null;
  const [lead] = banner.split(" - ");
  return html`
    <p
      class=${classes("banner", quiet && "quiet")}
      data-state=${state}
      role=${quiet ? null : "status"}
    >
      <span>
        ${state === "locked" && html`<${Icon} name="lock" />`}
        <strong>${lead}</strong>${banner.slice(lead.length)}
      </span>
    </p>
  `;
}

const STATUS_WORDS = {
  clinched: "Clinched",
  pending: "Pending",
  won: "Won",
  final: "Final",
  out: "No prize",
  unawarded: "Not awarded",
};

/** A mark and its word, for a status from `statusOf`. `bare` leaves the word to screen readers. */
export const Status = ({ status, bare }) => html`
  <span class="status ${status}">
    <${Icon} name=${status === "won" ? "clinched" : status} />
    <span class=${bare ? "visually-hidden" : null}>${STATUS_WORDS[status]}</span>
  </span>
`;

export const Money = ({ amount, cents }) =>
  html`<span class="money figure">${money(amount, cents)}</span>`;

export const AtLeast = ({ amount, cents }) =>
  html`<span class="at-least"
    ><small>At least </small><${Money} amount=${amount} cents=${cents}
  /></span>`;

export const trophyName = (name, onTiebreak) => (onTiebreak ? `${name} (on tiebreak)` : name);

/** `beside` is the prize's label where that is shown too, so that the name need not repeat it. */
export function Trophy({ name, beside, onTiebreak }) {
  const [, label, thing] = name.match(/^(.+?)(?: place)? ([a-z]+)$/) || [];
  const shown = thing && label === beside ? capitalised(thing) : name;
  return html`<span class="trophy"
    ><${Icon} name="trophy" />${trophyName(shown, onTiebreak)}</span
  >`;
}

/** The trophies that a player is certain of. */
export const TrophiesWon = ({ player: { trophies = [], on_tiebreak: tied = [] }, beside }) =>
  trophies.map(
    (name) => html`<${Trophy} name=${name} beside=${beside} onTiebreak=${tied.includes(name)} />`,
  );

export const NO_TROPHY = "This place has no trophy, though a lower one has";

export const isSkipped = (player) => (player.marks || []).includes("?");

export const Skipped = ({ player }) => isSkipped(player) && html`<abbr title=${NO_TROPHY}>?</abbr>`;

/** From the `least` to the `most` that a player can win, on a scale that ends at `top`. */
export function RangeBar({ least, most, top }) {
  const share = (amount) => ({ width: `${top ? (100 * amount) / top : 0}%` });
  return html`
    <span class="range-bar" role="img" aria-label="Wins ${moneyRange(least, most)}">
      <span class="range-sure" style=${share(Number(least))}></span>
      <span class="range-open" style=${share(most - least)}></span>
    </span>
  `;
}

/** The square before a name in a game; nothing where the source did not tell the colours. */
export const Piece = ({ game, side }) =>
  game.colours !== false && html`<span class="piece ${side}" role="img" aria-label=${side}></span>`;

/** "Board 3", or words that say that the number is ours and not the one on the table. */
export const boardName = (game) =>
  game.board_assigned ? `Game ${game.board} (assigned number)` : `Board ${game.board}`;

/** What must be said wherever the report's prizes are shown. */
export const Messages = ({ report }) =>
  (report.messages || []).length > 0 &&
  html`
    <div class="messages stack">
      ${report.messages.map(
        (message) => html`
          <${Notice} tone=${message.audience === "director" ? "warning" : "info"}>
            ${message.text}
          <//>
        `,
      )}
    </div>
  `;
