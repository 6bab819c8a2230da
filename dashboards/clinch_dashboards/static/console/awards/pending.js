// The pending tab: which prizes are undecided, who can win them, and what that turns on.

import { Messages, Money, Trophy } from "../../shared/awards.js";
import { Button, Empty, useShowMore } from "../../shared/controls.js";
import { count, listed } from "../../shared/format.js";
import { Prospects, RangeKey } from "../../shared/prospects.js";
import {
  entrant,
  mayWin,
  openTo,
  pendingPrizes,
  playersById,
  prizeKey,
} from "../../shared/report.js";
import { html, useEffect, useRef, useState } from "../../shared/view.js";
import { WhatIf } from "../../shared/what-if.js";
import { ExportButton } from "../files/export.js";
import { Panel, useView } from "../kit/parts.js";
import { useSearch } from "../kit/search.js";
import { sectionLink } from "../routes.js";
import { WithReport } from "../section/reading.js";
import { isFinished } from "../section/stage.js";

const MOST_NAMES = 5;
const MOST_BOARDS = 10;

const VIEWS = { prizes: "Who can win", "what-if": "What if" };

const UNKNOWN = {
  in_progress: "Ranges appear once the last round is paired and every earlier game is in.",
  over_limit: "Ranges appear once the open games are within the clinch limit.",
};

/** The boards that hold a prize up; past `most` of them, only how many. */
function Waits({ prize: { boards = [] }, assigned, most = Infinity }) {
  if (boards.length === 0) return null;
  const numbers = boards.map((board) => `${board}${assigned.has(board) ? "*" : ""}`);
  const which =
    boards.length > most
      ? count(boards.length, "board")
      : `${boards.length > 1 ? "boards" : "board"} ${listed(numbers)}`;
  return html`<span class="small proviso"> Waits for ${which}</span>`;
}

function Prize({ prize, players, assigned, chosen, onChoose }) {
  const contenders = openTo(prize);
  return html`
    <li>
      <button
        type="button"
        class="race"
        aria-pressed=${chosen}
        disabled=${contenders.length === 0}
        onClick=${onChoose}
      >
        <strong>${prize.label}</strong>
        ${
          prize.trophy
            ? html`<${Trophy} name=${prize.trophy} beside=${prize.label} />`
            : html`<${Money} amount=${prize.amount} />`
        }
        ${
          contenders.length > 0 &&
          html`<span class="small soft">
            ${listed(
              contenders.map((id) => players.get(id).name),
              MOST_NAMES,
            )}
          </span>`
        }
        <${Waits} prize=${prize} assigned=${assigned} most=${MOST_BOARDS} />
      </button>
    </li>
  `;
}

/** The director's own notes, and a playoff, stand elsewhere with the buttons that answer them. */
function Provisos({ report }) {
  const messages = report.messages.filter(
    ({ audience, code }) => audience !== "director" && code !== "playoff",
  );
  return html`<${Messages} report=${{ messages }} />`;
}

function Races({ report }) {
  const [key, setKey] = useState(null);
  const prizes = pendingPrizes(report);
  const [shown, more] = useShowMore(prizes, 30);
  const chosen = prizes.find((prize) => prizeKey(prize) === key);
  const forChosen = chosen && openTo(chosen);
  const running = report.players.filter((player) =>
    chosen ? forChosen.includes(player.id) : player.status === "pending" && mayWin(player),
  );
  running.sort((one, other) => other.max_cash - one.max_cash);
  const [found, search] = useSearch(`Find a ${entrant(report)}`, running, ({ name }) => name);
  const players = playersById(report);
  const assigned = new Set(
    report.open_games.filter((game) => game.board_assigned).map((game) => game.board),
  );
  const columns = useRef(null);
  // The contenders stand below the prizes on a phone, and beside only the first few on a laptop.
  useEffect(() => {
    if (key) columns.current.lastChild.firstChild.scrollIntoView({ block: "center" });
  }, [key]);
  if (prizes.length === 0) {
    return html`<${Empty} icon="trophy" title="No prize is pending">
      ${report.prizes.length > 0 ? "No open game can change one." : "None has been set."}
    <//>`;
  }
  return html`
    <div class="columns even" ref=${columns}>
      <${Panel} title=${count(prizes.length, "pending prize")}>
        <ul class="races plain">
          ${shown.map(
            (prize) =>
              html`<${Prize}
                key=${prizeKey(prize)}
                prize=${prize}
                players=${players}
                assigned=${assigned}
                chosen=${prize === chosen}
                onChoose=${() => setKey(prize === chosen ? null : prizeKey(prize))}
              />`,
          )}
        </ul>
        ${more}
        ${assigned.size > 0 && html`<p class="soft small">* Assigned, as in the Results tab.</p>`}
      <//>
      <${Panel}
        title=${chosen ? `In the running for ${chosen.label}` : "In the running"}
        actions=${
          chosen &&
          html`<${Button} kind="quiet small" onClick=${() => setKey(null)}>Show everyone<//>`
        }
      >
        ${chosen && html`<${Waits} prize=${chosen} assigned=${assigned} />`}
        ${
          report.state in UNKNOWN
            ? html`<p class="soft">${UNKNOWN[report.state]}</p>`
            : html`<div class="row spread"><${RangeKey} players=${running} />${search}</div>
                <${Prospects} players=${found} report=${report} />`
        }
      <//>
    </div>
  `;
}

export function Pending({ section }) {
  const [chosen, views] = useView(VIEWS);
  const supposable = section.state !== "playoff" && !section.contest;
  const view = supposable ? chosen : "prizes";
  if (isFinished(section)) {
    return html`<${Empty} icon="trophy" title="Nothing is pending">
      All results are in. <a href=${sectionLink(section, "awards")}>See the awards</a>.
    <//>`;
  }
  return html`
    <div class="row spread no-print">
      <div>${supposable && views}</div>
      ${view === "prizes" && html`<${ExportButton} section=${section} report="pending" />`}
    </div>
    <${WithReport} section=${section}>
      ${(report) =>
        view === "what-if"
          ? html`<${WhatIf}
              path="${section.api}/what-if"
              report=${report}
              stamp=${section.stamp}
            />`
          : html`<${Provisos} report=${report} /><${Races} report=${report} />`}
    <//>
  `;
}
