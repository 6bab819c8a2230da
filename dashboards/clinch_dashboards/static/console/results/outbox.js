// Results on their way to the service. They go in order, each under one Idempotency-Key, until the
// service answers. An entry's `state` is sending, waiting (no answer yet), saved, or refused and
// then discarded.

import { newKey, request } from "../../shared/api.js";
import { backOff } from "../../shared/live.js";
import { readAgain } from "../kit/service.js";
import { createStore, warnOnLeaving } from "../kit/store.js";
import { keep, keptEntries, onKeptElsewhere, release } from "./keeping.js";

const PATIENCE = 6_000;
const MOST_DOUBLINGS = 3;
/** Saved entries stand in for the boards until those are read again, as after a long burst. */
const MOST_ENTRIES = 1_000;

export const isUnsent = ({ state }) => state === "sending" || state === "waiting";

const isDone = ({ state }) => state === "saved" || state === "discarded";

export const outbox = createStore(keptEntries());

/** Adds `entry`, or puts it in the place of its earlier self. */
function put(entry) {
  const others = outbox.get().filter(({ key }) => key !== entry.key);
  const entries = [...others, entry].sort((one, other) => one.order - other.order);
  const old = entries.length - MOST_ENTRIES;
  outbox.set(entries.filter((each, index) => index >= old || !isDone(each)));
  if (isDone(entry)) release(entry);
  else keep(entry);
}

export const discard = (entry) => put({ ...entry, state: "discarded" });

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
    const queued = outbox.get().filter(({ state }) => state === "sending");
    queued.forEach((each) => put({ ...each, state: "waiting" }));
    retry = setTimeout(sendNext, backOff(Math.min(failures++, MOST_DOUBLINGS)));
    return;
  }
  failures = 0;
  if (problem) {
    put({ ...entry, state: "refused", refusal: { detail: problem.message, ...problem.body } });
    readAgain();
  } else put({ ...entry, state: "saved", version });
  sendNext();
}

/** Enter `result` (null clears it) in place of the one that `game` was shown with. */
export function enter(section, game, result, more) {
  put({
    key: newKey(),
    order: Math.max(Date.now(), (outbox.get().at(-1)?.order ?? 0) + 1),
    state: failures > 0 ? "waiting" : "sending",
    section: { id: section.id, name: section.name, epoch: section.epoch },
    game,
    result,
    ...more,
  });
  sendNext();
}

export function undo(entry) {
  const game = { ...entry.game, result: entry.result };
  enter(entry.section, game, entry.game.result, {
    reason: "Undone by the person who entered it",
    undoes: true,
  });
}

// Another tab may be closed before it gets through. Sent by both, an entry still counts once.
onKeptElsewhere((entry) => {
  if (entry.state !== "waiting" || outbox.get().some(({ key }) => key === entry.key)) return;
  put(entry);
  sendNext();
});
addEventListener("online", sendNext);
warnOnLeaving(() => outbox.get().some(isUnsent));
sendNext();
