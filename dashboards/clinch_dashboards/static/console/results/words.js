// How games and results are said at the scorer's table.

import { boardName } from "../../shared/awards.js";
import { result as symbols } from "../../shared/format.js";

/** Each with the keys that enter it; the second of each is on the number pad. */
export const ORDINARY = [
  { result: "1-0", keys: ["w", "+"] },
  { result: "1/2-1/2", keys: ["d", "*", "=", "."] },
  { result: "0-1", keys: ["b", "-", "l"] },
];

export const UNUSUAL = ["1F-0F", "0F-1F", "0F-0F", "0-0", "1/2-0", "0-1/2"];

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
