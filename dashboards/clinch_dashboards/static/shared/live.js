// Following a document that the service pushes: by WebSocket where that works, by polling where
// it does not, and always knowing whether what is held may be out of date.

import { get } from "./api.js";

const PING_EVERY = 5_000;
const ANSWER_WITHIN = 6_000;
const POLL_EVERY = 3_000;
const FIRST_RETRY = 500;
const SLOWEST_RETRY = 20_000;

// Spreads out a hall of phones that all lost the server at the same moment.
const jittered = (wait) => wait * (0.5 + Math.random());

/** How long to wait after this many failures in a row. */
export const backOff = (failures) => jittered(Math.min(FIRST_RETRY * 2 ** failures, SLOWEST_RETRY));

/** Versions only rise within an epoch; a restore from backup starts a new one. */
export const isOlder = (next, held) =>
  held != null && next.epoch === held.epoch && next.version < held.version;

/**
 * Calls `onChange({data, link, heardAt, problem})` until `stop()`. `link` is one of:
 * connecting (nothing heard yet), live, polling, lost (`data` may be out of date), and
 * refused (the service said no, and `problem` says why; it is still asked now and then).
 */
export class Follower {
  #state = { data: null, link: "connecting", heardAt: null, problem: null };
  #timers = {};
  #socket = null;
  #failures = 0;
  #polls = 0;
  #listening = new AbortController();

  constructor({ socket, poll }, onChange) {
    this.socketUrl = new URL(socket, location.href).href.replace(/^http/, "ws");
    this.pollPath = poll;
    this.onChange = onChange;
    const { signal } = this.#listening;
    addEventListener("online", () => this.#check(), { signal });
    addEventListener("offline", () => this.#check(), { signal });
    // A sleeping phone's timers stand still, and its socket may have died meanwhile.
    document.addEventListener("visibilitychange", () => document.hidden || this.#check(), {
      signal,
    });
    this.#poll();
  }

  stop() {
    this.#listening.abort();
    this.#stopPolling();
    this.#hangUp();
    Object.values(this.#timers).forEach(clearTimeout);
  }

  #check() {
    if (this.#state.link === "live") this.#ping();
    else this.#poll();
  }

  async #poll() {
    const turn = this.#stopPolling();
    let data, problem;
    try {
      data = await get(this.pollPath, { patience: ANSWER_WITHIN });
    } catch (error) {
      problem = error;
    }
    // An answer that the socket or a later poll has overtaken may be from an earlier epoch.
    if (turn !== this.#polls) return;
    const refused = problem && !problem.passing;
    this.#after("poll", refused ? backOff(Infinity) : jittered(POLL_EVERY), () => this.#poll());
    if (problem) {
      this.#tell({ link: refused ? "refused" : "lost", problem });
      return;
    }
    if (this.#state.link === "lost") this.#failures = 0;
    this.#heard("polling", data);
    // A socket is tried only while the service is known to be there.
    if (!this.#socket && (this.#failures === 0 || !this.#timers.rest)) this.#connect();
  }

  #stopPolling() {
    this.#cancel("poll");
    return ++this.#polls;
  }

  #connect() {
    this.#socket = new WebSocket(this.socketUrl);
    this.#socket.onclose = () => this.#dropped();
    this.#socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#stopPolling();
      this.#cancel("silence");
      this.#after("ping", PING_EVERY, () => this.#ping());
      this.#heard("live", data === "pong" ? null : JSON.parse(data));
    };
    this.#after("silence", ANSWER_WITHIN, () => this.#dropped());
  }

  // Browsers hide the protocol's own pings, and take minutes to notice a link that died silently.
  #ping() {
    if (this.#timers.silence) return;
    this.#socket.send("ping");
    this.#after("silence", ANSWER_WITHIN, () => this.#dropped());
  }

  #dropped() {
    this.#hangUp();
    this.#after("rest", backOff(this.#failures++), () => {});
    if (this.#state.link !== "live") return;
    this.#tell({ link: "lost" });
    this.#after("poll", backOff(0), () => this.#poll());
  }

  #hangUp() {
    this.#cancel("ping");
    this.#cancel("silence");
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  #heard(link, next) {
    const held = this.#state.data;
    const news = next && !isOlder(next, held) && JSON.stringify(next) !== JSON.stringify(held);
    this.#state = { ...this.#state, heardAt: Date.now() };
    if (news || link !== this.#state.link) {
      this.#tell({ link, data: news ? next : held, problem: null });
    }
  }

  #tell(change) {
    this.#state = { ...this.#state, ...change };
    this.onChange(this.#state);
  }

  #after(name, wait, action) {
    this.#cancel(name);
    this.#timers[name] = setTimeout(() => {
      delete this.#timers[name];
      action();
    }, wait);
  }

  #cancel(name) {
    clearTimeout(this.#timers[name]);
    delete this.#timers[name];
  }
}
