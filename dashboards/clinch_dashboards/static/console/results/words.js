// How games and results are said at the scorer's table.

import { boardName } from "../../shared/awards.js";
import { result as symbols } from "../../shared/format.js";
import { scoreOf } from "./matches.js";

/** The keys that enter each result; an ordinary one's second is on the number pad. */
export const KEYS = {
  "1-0": ["w", "+"],
  "1/2-1/2": ["d", "*", "="],
  "0-1": ["b", "-", "l"],
  "1F-0F": ["fw", "f+"],
  "0F-1F": ["fb", "f-"],
  "0F-0F": ["fn"],
  "0-0": ["fz"],
  "1/2-0": ["fh"],
  "0-1/2": ["fj"],
};

export const ORDINARY = Object.keys(KEYS).slice(0, 3);
export const UNUSUAL = Object.keys(KEYS).slice(3);

export const meaning = ({ white, black }, result) =>
  ({
    "1-0": `${white.name} wins`,
    "1/2-1/2": "Draw",
    "0-1": `${black.name} wins`,
    "1F-0F": `${white.name} wins by forfeit`,
    "0F-1F": `${black.name} wins by forfeit`,
    "0F-0F": "Both forfeit",
    "0-0": "Both lose",
    "1/2-0": `Half a point to ${white.name} only`,
    "0-1/2": `Half a point to ${black.name} only`,
    "2-0": `${white.name} wins both`,
    "11/2-1/2": `${white.name} wins`,
    "1-1": "Level",
    "1/2-11/2": `${black.name} wins`,
    "0-2": `${black.name} wins both`,
    "2F-0F": `${white.name} wins both by forfeit`,
    "0F-2F": `${black.name} wins both by forfeit`,
  })[result];

/** The list of a `match`'s two results is named by its score. */
export function resultName(result, match) {
  if (![result].flat().some(Boolean)) return "no result";
  if (!Array.isArray(result)) return symbols(result);
  return symbols(scoreOf(match, result)) + (result.every(Boolean) ? "" : " after one game");
}

/** "Board 3", or as much more as tells the game from others: "Round 2, board 3, game 2". */
export function placeName(game) {
  const board = boardName(game) + (game.ofTwo ? `, game ${game.game}` : "");
  return game.earlier ? `Round ${game.round}, ${board.toLowerCase()}` : board;
}

export const gameName = (game) => `${placeName(game)}, ${game.white.name} v ${game.black.name}`;
