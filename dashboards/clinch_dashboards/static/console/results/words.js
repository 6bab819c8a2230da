// How games and results are said at the scorer's table.

import { boardName } from "../../shared/awards.js";
import { result as symbols } from "../../shared/format.js";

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
  })[result];

export const resultName = (result) => (result ? symbols(result) : "no result");

export const gameName = (game) => `${boardName(game)}, ${game.white.name} v ${game.black.name}`;
