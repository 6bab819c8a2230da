// The body of the display: one section's awards, pending prizes, running games and notes.

import { Money, Piece, Status, Trophy } from "../shared/awards.js";
import { count, hasCents, points } from "../shared/format.js";
import { Icon } from "../shared/icons.js";
import {
  AWARDS_TITLES,
  AwardDetails,
  NoPrizes,
  NotPublished,
  ONLY_CLINCHED,
  awardStatus,
  noAwards,
  pendingPlaces,
} from "../shared/public.js";
import { classes, html } from "../shared/view.js";
import { Pager } from "./pager.js";

// So many rows fit on one page even in large type.
const FEW = 6;

const Award = ({ award, status, fresh, cents }) => html`
  <li class=${classes("award", fresh && "fresh")}>
    <${Status} status=${status} bare />
    <div class="winner">
      <p class="name">
        <bdi>${award.name}</bdi>
        <span class="points soft figure">${points(award.score)}</span>
        ${fresh && html`<span class="new eyebrow">New</span>`}
      </p>
      <p class="why details soft"><${AwardDetails} award=${award} /></p>
    </div>
    ${Number(award.cash) > 0 && html`<${Money} amount=${award.cash} cents=${cents} />`}
  </li>
`;

function Awards({ section, fresh }) {
  const awards = section.awards ?? [];
  const cents = awards.some((award) => hasCents(award.cash));
  return html`
    <${Pager}
      kind=${classes("awards", awards.length <= FEW && "few")}
      title=${AWARDS_TITLES[section.state]}
    >
      ${awards.length === 0 && html`<li class="none soft">${noAwards(section)}</li>`}
      ${awards.map(
        (award) => html`
          <${Award}
            key=${award.id}
            award=${award}
            status=${awardStatus(section)}
            fresh=${fresh(award)}
            cents=${cents}
          />
        `,
      )}
    <//>
  `;
}

function Pending({ places }) {
  const cents = places.some((place) => hasCents(place.amount));
  return html`
    <${Pager} kind=${classes("prizes", places.length <= FEW && "few")} title="Pending prizes">
      ${places.length === 0 && html`<li class="none soft">No prize is pending.</li>`}
      ${places.map(
        ({ label, amount, trophy }) => html`
          <li key=${label} class="prize">
            <${Status} status="pending" bare />
            <p>${label} ${trophy && html`<${Trophy} name=${trophy} beside=${label} />`}</p>
            ${amount != null && html`<${Money} amount=${amount} cents=${cents} />`}
          </li>
        `,
      )}
    <//>
  `;
}

// An assigned number is on no table, so it is left out: people know the game by its players.
const Game = ({ game }) => html`
  <li class="game">
    <span class="board figure">
      ${
        game.board_assigned
          ? html`<${Icon} name="board" />`
          : html`<span class="visually-hidden">Board </span>${game.board}`
      }
    </span>
    <div>
      <p><${Piece} game=${game} side="white" /><bdi>${game.white}</bdi></p>
      <p><${Piece} game=${game} side="black" /><bdi>${game.black}</bdi></p>
    </div>
    ${game.round && html`<span class="soft">Round ${game.round}</span>`}
  </li>
`;

/** By name while all the names are known; a crowd of games, by board number. */
function Games({ section }) {
  const { games = [], open_boards: boards = [], remaining_games: remaining } = section;
  const byNumber = games.length < remaining && boards.length === remaining;
  const unlisted = remaining - games.length;
  return html`
    <${Pager}
      kind=${byNumber ? "boards" : classes("games", remaining <= FEW && "few")}
      title=${byNumber ? `${count(remaining, "board")} in play` : `${count(remaining, "game")} in play`}
    >
      ${
        byNumber
          ? boards.map((board) => html`<li key=${board} class="board figure">${board}</li>`)
          : games.map((game) => html`<${Game} key="${game.round}/${game.board}" game=${game} />`)
      }
      ${!byNumber && unlisted > 0 && html`<li class="none soft">and ${unlisted} more</li>`}
    <//>
  `;
}

export function Notes({ section }) {
  const notes = [
    section.state === "final_round" && section.public_view !== "nothing" && ONLY_CLINCHED,
    ...(section.messages ?? []).map((message) => message.text),
  ].filter(Boolean);
  return (
    notes.length > 0 &&
    html`
      <${Pager} kind="notes" title="Notes">
        ${notes.map((note) => html`<li key=${note}>${note}</li>`)}
      <//>
    `
  );
}

export function Panels({ section, fresh }) {
  if (section.public_view === "nothing") {
    return html`<main class="panels"><${NotPublished} /></main>`;
  }
  const awarding = section.state in AWARDS_TITLES;
  const places = pendingPlaces(section);
  const pending = places.length > 0 || section.state === "final_round";
  return html`
    <main class="panels">
      ${awarding && html`<${Awards} section=${section} fresh=${fresh} />`}
      ${pending && html`<${Pending} places=${places} />`}
      ${!awarding && !pending && html`<${NoPrizes} />`}
      ${section.remaining_games > 0 && html`<${Games} section=${section} />`}
    </main>
  `;
}
