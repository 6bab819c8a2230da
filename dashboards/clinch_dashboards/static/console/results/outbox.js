// Results on their way to the service. They go in order, each under one Idempotency-Key, until the
// service answers. An entry's `state` is sending, waiting (no answer yet), saved, or refused and
// then discarded.

import { newKey, request } from "../../shared/api.js";
import { clock } from "../../shared/format.js";
import { backOff } from "../../shared/live.js";
import { readAgain } from "../kit/service.js";
import { createStore, warnOnLeaving } from "../kit/store.js";
import {
  keep,
  keepAsLatest,
  keptEntries,
  latestEntries,
  onKeptElsewhere,
  release,
} from "./keeping.js";
import { afterEntry } from "./matches.js";

const PATIENCE = 6_000;
const MOST_DOUBLINGS = 3;
/** Saved entries stand in for the boards until those are read again, as after a long burst. */
const MOST_ENTRIES = 1_000;
const FRESH_FOR = 60 * 60_000;
const SIGNED_OUT = { detail: "You are signed out. Give the result to the director, or sign in." };

export const isUnsent = ({ state }) => state === "sending" || state === "waiting";

const isDone = ({ state }) => state === "saved" || state === "discarded";

const isFresh = ({ order }) => Date.now() - order < FRESH_FOR;

const inOrder = (entries) => entries.sort((one, other) => one.order - other.order);

export const outbox = createStore(
  inOrder([...latestEntries().filter(isDone).filter(isFresh), ...keptEntries()]),
);

/** Adds `entry`, or puts it in the place of its earlier self. */
function put(entry) {
  const others = outbox.get().filter(({ key }) => key !== entry.key);
  const entries = inOrder([...others, entry]);
  const old = entries.length - MOST_ENTRIES;
  outbox.set(entries.filter((each, index) => index >= old || !isDone(each)));
  if (isDone(entry)) release(entry);
  else keep(entry);
  keepAsLatest(entries.findLast(({ section }) => section.id === entry.section.id));
}

const refuse = (entry, refusal) => put({ ...entry, state: "refused", refusal });

export const discard = (entry) => put({ ...entry, state: "discarded" });

function send({ key, section, game, result, reason }) {
  const { round, board, white, black, version } = game;
  // These make sure that the result lands on the game as it was shown.
  const shown = { replaces: game.result, white: white.id, black: black.id, version };
  const body = { result, reason, game: game.game, ...shown };
  const path = `/api/sections/${section.id}/rounds/${round}/boards/${board}/result`;
  return request("PUT", path, { body, key, patience: PATIENCE });
}

/** The name of whoever is signed in. Nothing is sent until that is known. */
let sender;
let sending = false;
let failures = 0;
let retry;

async function sendNext() {
  const entry = outbox.get().find(isUnsent);
  if (sending || !entry || !sender) return;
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
    refuse(
      entry,
      problem.status === 401 ? SIGNED_OUT : { detail: problem.message, ...problem.body },
    );
    readAgain();
  } else put({ ...entry, state: "saved", version });
  sendNext();
}

/** Enter `result` (null clears it) in place of the one that `game` was shown with. */
export function enter(section, game, result, more) {
  const entry = {
    key: newKey(),
    by: sender,
    order: Math.max(Date.now(), (outbox.get().at(-1)?.order ?? 0) + 1),
    state: failures > 0 ? "waiting" : "sending",
    section: { id: section.id, name: section.name, epoch: section.epoch },
    game,
    result,
    ...more,
  };
  if (sender) put(entry);
  else refuse(entry, SIGNED_OUT);
  sendNext();
}

export function undo(entry) {
  const game = { ...entry.game, result: afterEntry(entry.game, entry.result) };
  enter(entry.section, game, entry.game.result, {
    reason: "Undone by the person who entered it",
    undoes: true,
  });
}

/** An entry from another page goes by itself only if it is recent and this person's own. */
function adopt(entry) {
  if (entry.by === sender && isFresh(entry)) return put(entry);
  const detail = `${entry.by} entered it on this device at ${clock(entry.order)}. Check it first.`;
  return refuse(entry, { detail });
}

/** Starts sending under `name`, with what this browser has kept. Null says nobody is signed in. */
export function sendAs(name) {
  sender = name;
  const unsent = outbox.get().filter(isUnsent);
  if (!sender) return unsent.forEach((entry) => put({ ...entry, state: "waiting" }));
  // What someone else entered here is not this person's to undo.
  outbox.set(outbox.get().filter((entry) => !isDone(entry) || entry.by === sender));
  unsent.forEach(adopt);
  return sendNext();
}

export const isSignedOut = () => sender === null;

// Another tab may be closed before it gets through. Sent by both, an entry still counts once.
onKeptElsewhere((entry) => {
  const known = outbox.get().some(({ key }) => key === entry.key);
  if (entry.state !== "waiting" || known || !sender) return;
  adopt(entry);
  sendNext();
});
addEventListener("online", sendNext);
warnOnLeaving(() => outbox.get().some(isUnsent));
