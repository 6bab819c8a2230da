// The results tab: a round's boards, and the quickest ways to fill them in.

import { Button, Check, Empty, Notice, useShowMore } from "../../shared/controls.js";
import { Icon } from "../../shared/icons.js";
import { classes, html, useMemo, useRef, useState } from "../../shared/view.js";
import { useSearch } from "../kit/search.js";
import { Loaded, useRead } from "../kit/service.js";
import { PAGE } from "../kit/table.js";
import { sectionLink, tournamentLink } from "../routes.js";
import { RoundChooser } from "../section/round-chooser.js";
import { KeyboardEntry } from "./keyboard.js";
import { isUnsent, outbox, undo } from "./outbox.js";
import { Side, openResult } from "./pad.js";
import { gameName, resultName } from "./words.js";

const STATES = { sending: "Saving…", waiting: "Not saved", saved: "Saved" };

/** The round's games, with this page's own entries where the service has yet to show them. */
function gamesOf({ round, boards, version }, entries) {
  const ahead = entries.filter(
    (entry) => entry.game.round === round && (isUnsent(entry) || entry.version > version),
  );
  const byBoard = new Map(ahead.map((entry) => [entry.game.board, entry]));
  return boards.map((board) => {
    const entry = byBoard.get(board.board);
    return {
      ...board,
      round,
      ...(entry && {
        result: entry.result,
        entered_by: null,
        unsent: isUnsent(entry) && entry.state,
      }),
    };
  });
}

function Latest({ entry, onUndo }) {
  if (!entry)
    return html`<p class="latest soft small" role="status">What you enter is confirmed here.</p>`;
  return html`
    <p class="latest small" role="status" data-state=${entry.state}>
      <${Icon} name=${entry.state === "saved" ? "check" : "clock"} />
      <span>
        <strong>
          ${STATES[entry.state]}${entry.undoes && " (undo)"}: ${resultName(entry.result)}
        </strong>
        ${` for ${gameName(entry.game)}`}
      </span>
      ${onUndo && html`<${Button} kind="small" icon="undo" onClick=${onUndo}>Undo<//>`}
    </p>
  `;
}

const boardButton = ({ section, game, locked }) => html`
  <li>
    <button
      type="button"
      class=${classes("board", game.result && "done", game.unsent)}
      disabled=${locked}
      onClick=${() => openResult({ section, game })}
    >
      <span class="board-number figure">
        <span class="visually-hidden">Board </span>${game.board}${game.board_assigned && "*"}
      </span>
      <${Side} game=${game} side="white" />
      <span class="board-result figure">${game.result ? resultName(game.result) : "Enter"}</span>
      <${Side} game=${game} side="black" />
      <span class="board-note small">
        ${STATES[game.unsent] ?? (game.result && game.entered_by)}
      </span>
    </button>
  </li>
`;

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
    games: gamesOf(data, made.filter(stands)),
    latest,
    undo: latest && !latest.undoes ? () => undo(latest) : null,
  };
}

function Round({ section, data, onRound }) {
  outbox.use();
  const { games, latest, undo: undoLatest } = roundNow(section, data);
  const open = games.filter((game) => !game.result || game.unsent);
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
            <${KeyboardEntry} section=${section} now=${() => roundNow(section, data)} />
            <${Latest} entry=${latest} onUndo=${undoLatest} />
          `
    }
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
          html`<${Board}
            key=${game.board}
            section=${section}
            game=${game}
            locked=${data.locked}
          />`,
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
              onRound=${(each) => setRound(each === data.latest_round ? null : each)}
            />`
          : html`<${NoGames} section=${section} clerk=${clerk} />`}
    <//>
  `;
}
