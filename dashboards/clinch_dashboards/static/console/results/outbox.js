// Results on their way to the service. They go in order, each under one Idempotency-Key, until the
// service answers. An entry's `state` is sending, waiting (no answer yet), saved, or refused and
// then discarded.

import { newKey, request } from "../../shared/api.js";
import { backOff } from "../../shared/live.js";
import { readAgain } from "../kit/service.js";
import { createStore, warnOnLeaving } from "../kit/store.js";

const PATIENCE = 6_000;
const MOST_DOUBLINGS = 3;
const MOST_DONE = 30;
const STORED_AS = "unsaved-results";

export const isUnsent = ({ state }) => state === "sending" || state === "waiting";

const isDone = ({ state }) => state === "saved" || state === "discarded";

// A phone may reload the page at any time. Browsers that block storage throw on any use of it.
function kept(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export const outbox = createStore(kept((storage) => JSON.parse(storage.getItem(STORED_AS))) ?? []);

function keep(entries) {
  const old = new Set(entries.filter(isDone).slice(0, -MOST_DONE));
  outbox.set(entries.filter((entry) => !old.has(entry)));
  const outstanding = JSON.stringify(entries.filter((entry) => !isDone(entry)));
  kept((storage) => storage.setItem(STORED_AS, outstanding));
}

const update = ({ key }, changes) =>
  keep(outbox.get().map((entry) => (entry.key === key ? { ...entry, ...changes } : entry)));

export const discard = (entry) => update(entry, { state: "discarded" });

function send({ key, section, game, result, reason }) {
  const { round, board, white, black } = game;
  // The players' ids make sure that the result lands on the game whose names were shown.
  const body = { result, replaces: game.result, reason, white: white.id, black: black.id };
  const path = `/api/sections/${section.id}/rounds/${round}/boards/${board}/result`;
  return request("PUT", path, { body, key, patience: PATIENCE });
}

let sending = false;
let failures = 0;
let retry;

async function sendNext() {
  const entry = outbox.get().find(isUnsent);
  if (sending || !entry) return;
  sending = true;
  clearTimeout(retry);
  const { version, problem } = await send(entry).catch((error) => ({ problem: error }));
  sending = false;
  if (problem?.passing) {
    keep(outbox.get().map((each) => (isUnsent(each) ? { ...each, state: "waiting" } : each)));
    retry = setTimeout(sendNext, backOff(Math.min(failures++, MOST_DOUBLINGS)));
    return;
  }
  failures = 0;
  update(
    entry,
    problem
      ? { state: "refused", refusal: { detail: problem.message, ...problem.body } }
      : { state: "saved", version },
  );
  readAgain();
  sendNext();
}

/** Enter `result` (null clears it) in place of the one that `game` was shown with. */
export function enter(section, game, result, more) {
  const entry = {
    key: newKey(),
    section: { id: section.id, name: section.name, epoch: section.epoch },
    game,
    result,
    ...more,
  };
  keep([...outbox.get(), { ...entry, state: failures > 0 ? "waiting" : "sending" }]);
  sendNext();
}

export function undo(entry) {
  const game = { ...entry.game, result: entry.result };
  enter(entry.section, game, entry.game.result, {
    reason: "Undone by the person who entered it",
    undoes: true,
  });
}

addEventListener("online", sendNext);
warnOnLeaving(() => outbox.get().some(isUnsent));
sendNext();
