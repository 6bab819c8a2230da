// Two games a round. A match stands where a game would: it has the first game's board and sides,
// its two `games`, and as its `result` the list of theirs.

import { grouped } from "../../shared/report.js";

const [WIN, DRAW, LOSS] = ["1-0", "1/2-1/2", "0-1"];

// Results are entered with no connection too, so this repeats the service's rule. Each score has
// the games that can give it, from the side that is named first, the usual ones first.
const WAYS = {
  "2-0": [[WIN, WIN]],
  "11/2-1/2": [
    [WIN, DRAW],
    [DRAW, WIN],
  ],
  "1-1": [
    [DRAW, DRAW],
    [WIN, LOSS],
    [LOSS, WIN],
  ],
  "1/2-11/2": [
    [LOSS, DRAW],
    [DRAW, LOSS],
  ],
  "0-2": [[LOSS, LOSS]],
  "2F-0F": [["1F-0F", "1F-0F"]],
  "0F-2F": [["0F-1F", "0F-1F"]],
};

export const SCORES = Object.keys(WAYS);

/** Turns results between each game's own sides and the match's. */
const turned = ({ games, white }, results) =>
  results.map((result, index) =>
    result && games[index].white.id !== white.id ? result.split("-").reverse().join("-") : result,
  );

/** How many of the match's results these would change or clear. */
export const overwrites = (match, results) =>
  match.result.filter((stored, index) => stored && stored !== results[index]).length;

/** What `game` holds once `result` is entered. A score keeps what it can of a match's results. */
export function afterEntry(game, result) {
  if (!SCORES.includes(result)) return result;
  const ways = WAYS[result].map((way) => turned(game, way));
  return ways.sort((one, other) => overwrites(game, one) - overwrites(game, other))[0];
}

/** The points of each side from these results, as a score is written. */
export function scoreOf(match, results) {
  const sides = turned(match, results)
    .filter(Boolean)
    .map((result) => result.split("-"));
  const forfeits = sides.every(([first]) => first.endsWith("F")) ? "F" : "";
  const total = (side) => {
    const halves = sides.map((each) => (each[side] === "1/2" ? 1 : 2 * parseInt(each[side])));
    const sum = halves.reduce((one, other) => one + other, 0);
    return (sum % 2 ? `${sum >> 1 || ""}1/2` : sum / 2) + forfeits;
  };
  return `${total(0)}-${total(1)}`;
}

/** The games of a match as it now stands, or else the one game. */
export const gamesIn = (game) =>
  game.games?.map((each, index) => ({
    ...each,
    result: game.result[index],
    version: game.version,
  })) ?? [game];

export const nextOpen = (game) => gamesIn(game).find(({ result }) => !result);

/** One game or match for each board. */
export const byBoard = (games) =>
  [...grouped(games, ({ round, board }) => `${round}/${board}`).values()].map((both) => {
    if (both.length === 1) return both[0];
    const latest = both[1].version > both[0].version ? both[1] : both[0];
    return {
      ...both[0],
      game: undefined,
      games: both.map((game) => ({ ...game, ofTwo: true })),
      result: both.map(({ result }) => result),
      postponed: both.some(({ postponed, result }) => postponed && !result),
      unsent: both[0].unsent || both[1].unsent,
      entered_by: latest.entered_by,
      version: latest.version,
    };
  });
