// The results tab: a round's boards, and the quickest ways to fill them in.

import { Button, Check, Empty, Notice, useShowMore } from "../../shared/controls.js";
import { Icon } from "../../shared/icons.js";
import { grouped } from "../../shared/report.js";
import { classes, html, useMemo, useRef, useState } from "../../shared/view.js";
import { Action } from "../kit/forms.js";
import { useSearch } from "../kit/search.js";
import { Loaded, useRead } from "../kit/service.js";
import { PAGE } from "../kit/table.js";
import { sectionLink, tournamentLink } from "../routes.js";
import { RoundChooser } from "../section/round-chooser.js";
import { postpone } from "./hold-ups.js";
import { KeyboardEntry } from "./keyboard.js";
import { openBoard } from "./match-pad.js";
import { afterEntry, byBoard, gamesIn, nextOpen, scoreOf } from "./matches.js";
import { isUnsent, outbox, undo } from "./outbox.js";
import { Side } from "./pad.js";
import { gameName, resultName } from "./words.js";

const STATES = { sending: "Saving…", waiting: "Not saved", saved: "Saved" };

const placeOf = ({ round, board, game = 1 }) => `${round}/${board}/${game}`;

/** Each board's game or match, with this page's own entries where the service has yet to show them. */
function gamesOf(listed, version, entries) {
  const ahead = new Map();
  for (const entry of entries.filter((each) => isUnsent(each) || each.version > version)) {
    const unsent = isUnsent(entry) && entry.state;
    for (const game of gamesIn({ ...entry.game, result: afterEntry(entry.game, entry.result) }))
      ahead.set(placeOf(game), { result: game.result, entered_by: null, unsent });
  }
  return byBoard(listed.map((game) => ({ ...game, ...ahead.get(placeOf(game)) })));
}

function Latest({ entry, onUndo }) {
  if (!entry)
    return html`<p class="latest soft small" role="status">What you enter is confirmed here.</p>`;
  const state = STATES[entry.state] + (entry.undoes ? " (undo)" : "");
  return html`
    <p class="latest small" role="status" data-state=${entry.state}>
      <${Icon} name=${entry.state === "saved" ? "check" : "clock"} />
      <span>
        <strong> ${`${state}: ${resultName(entry.result, entry.game)}`} </strong>
        ${` for ${gameName(entry.game)}`}
      </span>
      ${onUndo && html`<${Button} kind="small" icon="undo" onClick=${onUndo}>Undo<//>`}
    </p>
  `;
}

function boardButton({ section, game, locked }) {
  const open = nextOpen(game);
  const begun = gamesIn(game).some(({ result }) => result);
  const shown = game.games && begun ? scoreOf(game, game.result) : game.result;
  const note = open ? begun && "1 to play" : game.entered_by;
  return html`
    <button
      type="button"
      class=${classes("board", !open && "done", game.unsent)}
      disabled=${locked}
      onClick=${() => openBoard({ section, game })}
    >
      <span class="board-number figure">
        <span class="visually-hidden">Board </span>${game.board}${game.board_assigned && "*"}
      </span>
      <${Side} game=${game} side="white" />
      <span class="board-result figure">${begun ? resultName(shown) : "Enter"}</span>
      <${Side} game=${game} side="black" />
      <span class="board-note small">${STATES[game.unsent] ?? note}</span>
    </button>
  `;
}

/** Drawn again only when it changes, since each result has the page drawn several times. */
function Board(props) {
  const { section, game, locked } = props;
  const look = JSON.stringify([section.name, section.epoch, game, locked]);
  return useMemo(() => boardButton(props), [look]);
}

/** The round's `games`, this page's `latest` entry in the section, and the way to `undo` that. */
function roundNow(section, data) {
  // A restore from backup may have taken back what was saved in an earlier epoch.
  const stands = (entry) =>
    isUnsent(entry) || (entry.state === "saved" && entry.section.epoch === section.epoch);
  const made = outbox.get().filter((entry) => entry.section.id === section.id);
  // Undo must never reach past a refused entry to the one before it.
  const [latest] = made.slice(-1).filter(stands);
  return {
    games: gamesOf(data.boards, data.version, made.filter(stands)),
    earlier: gamesOf(
      data.earlier.map((game) => ({ ...game, earlier: true })),
      data.version,
      made.filter(stands),
    ),
    latest,
    undo: latest && !latest.undoes ? () => undo(latest) : null,
  };
}

/** The boards of earlier rounds that are still open, so that nobody has to look for them. */
function Earlier({ section, games, locked, clerk }) {
  const [shown, more] = useShowMore(games, 4);
  const mark = (game) =>
    clerk
      ? game.postponed && html`<span class="soft small">Postponed</span>`
      : html`<${Action} kind="quiet small" work=${() => postpone(section, game, !game.postponed)}>
          ${game.postponed ? "Postponed: take that back" : "Mark as postponed"}
        <//>`;
  return html`
    ${[...grouped(shown, ({ round }) => round)].map(
      ([round, boards]) => html`
        <section key=${round} class="stack tight" aria-label="Still open from round ${round}">
          <h3>Still open from round ${round}</h3>
          <ul class="boards plain">
            ${boards.map(
              (game) =>
                html`<li key=${game.board} class="earlier-board">
                  <${Board} section=${section} game=${game} locked=${locked} />
                  ${nextOpen(game) && mark(game)}
                </li>`,
            )}
          </ul>
        </section>
      `,
    )}
    ${more}
  `;
}

function Round({ section, data, onRound, clerk }) {
  outbox.use();
  const { games, earlier, latest, undo: undoLatest } = roundNow(section, data);
  const open = games.filter((game) => nextOpen(game) || game.unsent);
  const [onlyOpen, setOnlyOpen] = useState(false);
  const [found, search] = useSearch(
    "Find a player",
    onlyOpen ? open : games,
    ({ white, black }) => `${white.name} ${black.name}`,
  );
  const [shown, more] = useShowMore(found, PAGE);
  return html`
    ${
      data.locked
        ? html`<${Notice}>
            The awards are locked, so no result can change until a director unlocks them.
          <//>`
        : html`
            <${KeyboardEntry}
              section=${section}
              now=${() => roundNow(section, data)}
              double=${data.games_per_round === 2}
            />
            <${Latest} entry=${latest} onUndo=${undoLatest} />
          `
    }
    <${Earlier} section=${section} games=${earlier} locked=${data.locked} clerk=${clerk} />
    <div class="row">
      <${RoundChooser} round=${data.round} last=${data.latest_round} onChange=${onRound} />
      ${search}
      <${Check}
        label="Only open boards (${open.length})"
        checked=${onlyOpen}
        onChange=${() => setOnlyOpen(!onlyOpen)}
      />
    </div>
    <ul class="boards plain" aria-label="Boards">
      ${shown.map(
        (game) =>
          html`<li key=${game.board}>
            <${Board} section=${section} game=${game} locked=${data.locked} />
          </li>`,
      )}
    </ul>
    ${found.length === 0 && html`<p class="soft">No board matches.</p>`} ${more}
    ${
      games.some((game) => game.board_assigned) &&
      html`<p class="soft small">
        * The file gave no board numbers. These are assigned, so go by the names.
      </p>`
    }
  `;
}

const NoGames = ({ section, clerk }) => html`
  <${Empty} title="No games yet">
    ${
      clerk
        ? "The boards will appear here once the round is paired."
        : html`<a href=${tournamentLink(section.tournament, "import")}>Import the pairings</a>,
            or${" "} <a href=${sectionLink(section, "pairings")}>type them in</a>.`
    }
  <//>
`;

export function Results({ section, clerk }) {
  // Null follows the latest round, also when a new one is paired.
  const [round, setRound] = useState(null);
  // Entries go first: reading every board again after each one would hold up those behind it.
  const written = useRef(null);
  if (!outbox.use().some(({ state }) => state === "sending")) written.current = section.written;
  const source = useRead(`${section.api}/boards${round ? `?round=${round}` : ""}`, written.current);
  return html`
    <${Loaded} source=${source}>
      ${(data) =>
        data.latest_round
          ? html`<${Round}
              key=${data.round}
              section=${section}
              data=${data}
              clerk=${clerk}
              onRound=${(each) => setRound(each === data.latest_round ? null : each)}
            />`
          : html`<${NoGames} section=${section} clerk=${clerk} />`}
    <//>
  `;
}
