// Following a tournament's messages: by WebSocket where that works, by polling where it does not,
// and always knowing whether what is held may be out of date.

import { get } from "./api.js";
import { listen } from "./listen.js";

// The service sends a heartbeat every 10 s. A browser takes minutes to notice a dead link itself.
const LONGEST_SILENCE = 25000;
const ANSWER_WITHIN = 8000;
const HEAD_START = 1000;
const POLL_EVERY = 3000;
const FIRST_RETRY = 500;
const SLOWEST_RETRY = 10000;

// Spreads out a hall of phones that all lost the server at the same moment.
const jittered = (wait) => wait * (0.5 + Math.random());

/** How long to wait after this many failures in a row. */
export const backOff = (failures) => jittered(Math.min(FIRST_RETRY * 2 ** failures, SLOWEST_RETRY));

/** A report that was inexact may come again at the same version, refined. */
export const serial = ({ version, revision, refined, refinements = 1 }) =>
  (version == null ? revision : version) + (refined ? 1 - 0.5 ** refinements : 0);

/** Versions only rise within an epoch; a restore from backup starts a new one. */
export const isOlder = (next, held) =>
  held != null && next.epoch === held.epoch && serial(next) < serial(held);

export const CONNECTING = {
  tournament: null,
  sections: [],
  contests: [],
  all: [],
  written: {},
  link: "connecting",
  heardAt: null,
  problem: null,
};

/** The tournament's sections and contests in its order, from their `messages` by id. */
export function arranged(tournament, messages) {
  const { sections: listed = [], contests: entered = [] } = tournament || {};
  const sections = listed.flatMap(({ id }) => messages.get(id) || []);
  const contests = entered
    .filter(({ id }) => messages.has(id))
    .map((contest) => ({ ...messages.get(contest.id), contest }));
  return { sections, contests, all: [...sections, ...contests] };
}

/**
 * Calls `onChange` with the newest of everything until `stop()`:
 * - `tournament`, and `sections` in the tournament's order: the service's messages;
 * - `contests`, whose messages are like a section's, each with its `contest`; and `all` of both;
 * - `written`, for staff: by section id, the newest version stored, which may have no report yet;
 * - `link`: connecting, live, polling, lost (nothing heard since `heardAt`), or refused (the
 *   service said no, and `problem` says why; it is still asked now and then).
 */
export class Follower {
  constructor(path, onChange) {
    this.path = path;
    this.onChange = onChange;
    this.state = CONNECTING;
    this.sections = new Map();
    this.timers = {};
    this.socket = null;
    this.failedSockets = 0;
    this.failedPolls = 0;
    this.polls = 0;
    this.listening = [
      listen(globalThis, ["online", "offline"], () => this.dropped()),
      listen(document, ["visibilitychange"], () => this.woke()),
    ];
    this.connect();
    this.after("poll", HEAD_START, () => this.poll());
  }

  stop() {
    this.listening.forEach((stop) => stop());
    this.stopPolling();
    this.hangUp();
    Object.values(this.timers).forEach(clearTimeout);
  }

  connect() {
    try {
      this.socket = new WebSocket(new URL(this.path, location.href).href.replace(/^http/, "ws"));
    } catch {
      // Before 15.4, Safari throws: it does not count a socket as the content policy's 'self'.
      this.after("rest", SLOWEST_RETRY, () => {});
      return;
    }
    this.socket.onclose = () => this.dropped();
    this.socket.onmessage = ({ data }) => {
      this.failedSockets = 0;
      this.stopPolling();
      this.after("silence", LONGEST_SILENCE, () => this.dropped());
      this.heard("live", [JSON.parse(data)]);
    };
    this.after("silence", ANSWER_WITHIN, () => this.dropped());
  }

  // A sleeping phone's timers stand still, and its socket may have died meanwhile.
  woke() {
    if (!document.hidden && Date.now() - this.state.heardAt > LONGEST_SILENCE) this.dropped();
  }

  dropped() {
    this.hangUp();
    this.after("rest", backOff(this.failedSockets++), () => {});
    if (this.state.link === "live") this.tell({ link: "lost" });
    this.after("poll", backOff(0), () => this.poll());
  }

  hangUp() {
    this.cancel("silence");
    if (!this.socket) return;
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
  }

  async poll() {
    const turn = this.stopPolling();
    let answer, problem;
    try {
      answer = await get(this.path, {
        patience: ANSWER_WITHIN,
        isSound: ({ messages }) => messages,
      });
    } catch (error) {
      problem = error;
    }
    // An answer that the socket or a later poll has overtaken may be from an earlier epoch.
    if (turn !== this.polls) return;
    if (problem) {
      this.after("poll", backOff(++this.failedPolls), () => this.poll());
      this.tell({ link: problem.passing ? "lost" : "refused", problem });
      return;
    }
    this.after("poll", jittered(POLL_EVERY), () => this.poll());
    this.heard("polling", answer.messages);
    // A socket is tried again only while the service is known to be there.
    if (!this.socket && !this.timers.rest) this.connect();
  }

  stopPolling() {
    this.cancel("poll");
    return ++this.polls;
  }

  heard(link, messages) {
    this.failedPolls = 0;
    let { tournament, written } = this.state;
    for (const message of messages) {
      if (message.type === "tournament" && !isOlder(message, tournament)) {
        if (!tournament || message.epoch !== tournament.epoch) written = {};
        tournament = message;
      } else if (["section", "contest"].includes(message.type)) {
        if (!isOlder(message, this.sections.get(message.id)))
          this.sections.set(message.id, message);
      } else if (message.type === "written") {
        written = { ...written, [message.id]: message.version };
      }
    }
    const reports = arranged(tournament, this.sections);
    this.tell({ tournament, ...reports, written, link, heardAt: Date.now(), problem: null });
  }

  tell(change) {
    this.state = { ...this.state, ...change };
    this.onChange(this.state);
  }

  after(name, wait, action) {
    this.cancel(name);
    this.timers[name] = setTimeout(() => {
      delete this.timers[name];
      action();
    }, wait);
  }

  cancel(name) {
    clearTimeout(this.timers[name]);
    delete this.timers[name];
  }
}
