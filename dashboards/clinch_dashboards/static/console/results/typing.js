// What the text in the Board box means. It is read whole, never key by key, because a key can also
// be the start of a written result or of a word.

import { SCORES } from "./matches.js";
import { KEYS } from "./words.js";

/** How long the typing must pause before a key counts, and before what may well go on does. */
export const BRIEF_PAUSE = 600;
const LONG_PAUSE = 1_500;

// Results are entered with no connection too, so these repeat the service's spellings.
const SPELLINGS = {
  "1-0": ["white"],
  "1/2-1/2": ["1/2", "=-=", "draw"],
  "0-1": ["black"],
  "1F-0F": ["+--", "+/-", "+-", "1-0f", "1f-0", "x-f"],
  "0F-1F": ["--+", "-/+", "-+", "0-1f", "0f-1", "f-x"],
  "0F-0F": ["-/-", "0-0f", "f-f"],
  "2F-0F": ["2f-0", "2-0f"],
  "0F-2F": ["0-2f", "0f-2"],
};
const WRITTEN = new Map(
  [...Object.keys(KEYS), ...SCORES].flatMap((result) =>
    [result.toLowerCase(), ...(SPELLINGS[result] ?? [])].map((text) => [text, result]),
  ),
);
const LONGEST_WRITTEN = 16;

const tidied = (text) =>
  text
    .replace(/\s/g, "")
    .replace(":", "-")
    .replace(/½|0?[.,]5/g, "1/2");

/** A match score is a result only where a round is `double`. */
function written(text, double) {
  const result = WRITTEN.get(tidied(text));
  return double || !SCORES.includes(result) ? result : undefined;
}

/** Whether a single game's result is also how a match score starts, as ½ is of ½-1½. */
const startsScore = (said) => SCORES.some((score) => score.startsWith(tidied(said)));

export const keyed = (keys) => Object.keys(KEYS).find((result) => KEYS[result].includes(keys));

/** The step that `text` starts with, if what follows could be the next one. */
function firstStep(text, double) {
  if (text.startsWith("u")) return { undo: true, wait: LONG_PAUSE, rest: text.slice(1) };
  const [start, number, gap] = /^(\d+)([.:,)]?\s+|)/.exec(text) ?? [""];
  const after = number ? text.slice(start.length) : "";
  for (let length = Math.min(after.length, LONGEST_WRITTEN); length > 0; length -= 1) {
    const [said, rest] = [after.slice(0, length), after.slice(length)];
    // With no gap, 3.5 and 3½ are scores.
    if (!/^(u|\s*([1-9]|$))/.test(rest) || (!gap && /[\d½]/.test(said))) continue;
    const result = keyed(said) ?? written(said, double);
    if (!result && said !== "f") continue;
    const mayGoOn = gap || (said === "-" && (double ? /[012]$/ : /[01]$/).test(number));
    const pause = mayGoOn ? LONG_PAUSE : BRIEF_PAUSE;
    const wait = double && !SCORES.includes(result) && startsScore(said) ? undefined : pause;
    const cell = Boolean(gap) && /^[a-z]$/.test(said) && /^\d/.test(rest);
    return { board: Number(number), said, result, wait, cell, rest: rest.trimStart() };
  }
  return null;
}

/** "31-0", from typing 3, looking at the names, and writing the result with no space. */
function runTogether(text, has, double) {
  const [, number, said] = /^(\d+?)([012][-:/f.,].*|1?½.*)$/.exec(text) ?? [];
  const result = said?.includes("-") && written(said, double);
  return result && has(Number(number)) ? { board: Number(number), result } : null;
}

/**
 * Reads `typed`, where `has(board)` tells the round's boards, which are `double` if each has two
 * games. All of the answer is optional:
 * - `steps`, each `{board, result}` (no result: the choice of forfeits) or `{undo}`. They are due
 *   after `wait` milliseconds with no more typing, or on Enter; with no `wait`, on Enter alone;
 * - `next`: the start of another board's number, which stays in the box;
 * - `board`: the one to show;
 * - `doubt`: "held" while the `held` steps wait for that board's key, "no_board" for a result
 *   without one, "unknown" for a board that the round lacks, "stray" for any other text.
 */
export function read(typed, has, double) {
  const text = typed
    .trim()
    .toLowerCase()
    .replace(/[\u2010-\u2015\u2212]/g, "-");
  if (written(text, double)) return { doubt: "no_board" };
  const steps = [];
  let rest = text;
  for (let step; (step = firstStep(rest, double)); rest = step.rest) steps.push(step);
  const last = steps.at(-1);
  const [number] = /^\d+/.exec(rest) ?? [];
  const board = number ? Number(number) : last?.board;
  const lacking = steps.find((step) => !step.undo && !has(step.board));

  if (lacking || !/^\d*$/.test(rest) || (last?.undo && steps.length > 1 && !rest)) {
    const step = runTogether(text, has, double);
    if (step) return { steps: [step], board: step.board };
    if (lacking) return { doubt: "unknown", board: lacking.board };
    return { doubt: "stray", board: steps.length === 0 && has(board) ? board : undefined };
  }
  if (!last) return { board };
  if (!rest) return { steps, wait: last.wait, board };
  // "U1" may be on its way to U1800, "30-1" may be 0-1 on board 3, and "7 W4" a crosstable's cell.
  const secondScore = rest === "1" || (double && rest === "2");
  if (last.undo || last.cell || (last.said === "-" && secondScore))
    return { doubt: "held", held: steps, board };
  return { steps, wait: 0, next: rest, board };
}
