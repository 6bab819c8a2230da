// The what-if board: suppose some results, and see the prizes that would follow.

import { Messages } from "./awards.js";
import { useKept } from "./back.js";
import { Button, Choices, Empty, Notice, Progress, useShowMore } from "./controls.js";
import { count, result } from "./format.js";
import { useFetched } from "./hooks.js";
import { Pairing, openBoards } from "./pairing.js";
import { Prospects, RangeKey } from "./prospects.js";
import { cautionsFirst, mayWin, playersById } from "./report.js";
import { html, useMemo, useRef } from "./view.js";

const option = (value) => ({ value, label: result(value) });
const RESULTS = ["1-0", "1/2-1/2", "0-1"].map(option);
const SCORES = ["2-0", "11/2-1/2", "1-1", "1/2-11/2", "0-2"].map(option);

function Outcome({ report }) {
  if (report.state === "over_limit") {
    return html`<p class="soft">
      With ${count(report.remaining_games, "game")} open, prizes are not worked out yet. Choose more
      results.
    </p>`;
  }
  // The board already says, above the prizes, that they are not real.
  const [cautions, others] = cautionsFirst(
    report.messages.filter(({ code }) => code !== "what_if"),
  );
  return html`
    <${Messages} report=${{ messages: cautions }} />
    <${RangeKey} players=${report.players} />
    <${Prospects} players=${report.players.filter(mayWin)} report=${report} needs=${false} />
    <${Messages} report=${{ messages: others }} />
  `;
}

/** `path` is the section's what-if route; `stamp` changes whenever `report` does. */
export function WhatIf({ path, report, stamp }) {
  const [choices, setChoices] = useKept(path, {});
  const outcome = useRef(null);
  const players = useMemo(() => playersById(report), [report]);
  const games = report.state === "in_progress" ? [] : openBoards(report.open_games || []);
  const [shown, more] = useShowMore(games, 20, "games");

  // A choice lapses when its game really ends, or when other players take its board.
  const seat = (game) =>
    [game.round, game.board, game.both ? "both" : game.game, game.white, game.black].join("/");
  const chosen = games.filter((game) => choices[seat(game)]);
  const supposed = chosen.map((each) => {
    const { round, board, game, both } = each;
    return { round, board, game: both ? null : game, result: choices[seat(each)] };
  });
  const supposing = chosen.length > 0;
  const answer = useFetched(supposing ? path : null, stamp, { results: {}, games: supposed });
  const waiting = answer.behind && !answer.problem;
  const toOutcome = () => outcome.current.scrollIntoView();

  if (games.length === 0) {
    return html`<${Empty} title="Nothing to suppose">
      What-if works while games of the last round are running.
    <//>`;
  }
  return html`
    <div class="what-if">
      <section class="stack" aria-label="Supposed results">
        <div class="row spread">
          <h3>Suppose these results</h3>
          <${Button} kind="quiet small" disabled=${!supposing} onClick=${() => setChoices({})}>
            Clear
          <//>
        </div>
        <ul class="plain">
          ${shown.map(
            (game) => html`
              <${Pairing} key=${seat(game)} game=${game} report=${report} players=${players}>
                <${Choices}
                  label="${players.get(game.white).name} against ${players.get(game.black).name}"
                  options=${game.both ? SCORES : RESULTS}
                  value=${choices[seat(game)]}
                  onChange=${(value) => setChoices({ ...choices, [seat(game)]: value })}
                />
              <//>
            `,
          )}
        </ul>
        ${more}
        ${supposing && html`<${Button} kind="primary to-outcome" onClick=${toOutcome}>See the prizes<//>`}
      </section>
      <section
        ref=${outcome}
        class="outcome card stack"
        aria-label="Prizes that would follow"
        aria-busy=${waiting}
      >
        <h3>${supposing ? "The prizes would be" : "As things stand"}</h3>
        <${Notice} tone=${supposing ? "warning" : "info"}>
          ${
            supposing
              ? `Not real: this supposes ${count(chosen.length, "result")}. Nothing is saved.`
              : "Choose a result to see what it would change."
          }
        <//>
        ${waiting && html`<${Progress} label="Working it out…" />`}
        ${
          answer.problem
            ? html`<${Notice} tone="danger">${answer.problem.message}<//>`
            : html`<${Outcome} report=${answer.data || report} />`
        }
      </section>
    </div>
  `;
}
