// The service's data, as components use it.

import { request } from "./api.js";
import { CONNECTING, Follower, backOff, isOlder, serial } from "./live.js";
import { CopyFollower, IS_COPY, readCopy, reportAtHand } from "./published.js";
import { useEffect, useRef, useState } from "./view.js";

const Source = IS_COPY ? CopyFollower : Follower;
const ask = (path, body) =>
  IS_COPY ? readCopy(path) : request(body ? "POST" : "GET", path, { body });

const NOTHING_YET = { data: null, problem: null, heardAt: null };

/** What a Follower holds of `/api/tournaments/ID/live` at `path` (null: follow nothing). */
export function useLive(path) {
  const [held, setHeld] = useState({});
  useEffect(() => {
    if (!path) return undefined;
    const follower = new Source(path, (state) => setHeld({ path, state }));
    return () => follower.stop();
  }, [path]);
  return path && held.path === path ? held.state : CONNECTING;
}

/** What changes whenever a tournament or section message does: a `stamp` for useFetched. */
export const stampOf = (message) => message && `${message.epoch}/${serial(message)}`;

/**
 * The answer to GET `path` (null: ask nothing), or to a POST of `body` that stores nothing, as
 * `{data, problem, heardAt, behind}`. It is asked again whenever `stamp` or `body` changes; the
 * last answer stays, `behind`, until the next comes, so nothing flickers. One request runs at a
 * time, so a burst of results costs two. Passing failures are retried.
 */
export function useFetched(path, stamp, body) {
  const [held, setHeld] = useState({});
  const question = JSON.stringify([stamp, body]);
  const latest = useRef(null);
  const refresh = useRef(null);
  latest.current = { question, body };

  useEffect(() => {
    if (!path) return undefined;
    let state = NOTHING_YET;
    let failures = 0;
    let answered, running, retry, stopped;
    async function load() {
      if (running) return;
      running = true;
      clearTimeout(retry);
      const asked = latest.current;
      try {
        const data = await ask(path, asked.body);
        const newest = isOlder(data, state.data) ? state.data : data;
        state = { data: newest, problem: null, heardAt: Date.now() };
        answered = asked.question;
        failures = 0;
      } catch (problem) {
        state = { ...state, problem };
      }
      running = false;
      if (stopped) return;
      setHeld({ path, state, answered });
      if (asked.question !== latest.current.question) load();
      else if (state.problem && state.problem.passing)
        retry = setTimeout(load, backOff(failures++));
    }
    refresh.current = load;
    return () => {
      stopped = true;
      clearTimeout(retry);
    };
  }, [path]);

  useEffect(() => {
    if (path) refresh.current();
  }, [path, question]);

  const atHand = IS_COPY && path && reportAtHand(path);
  if (atHand) return { ...NOTHING_YET, data: atHand, behind: false };
  if (!path || held.path !== path) return { ...NOTHING_YET, behind: Boolean(path) };
  return { ...held.state, behind: held.answered !== question };
}

/** The part of the address after "#", kept current. Links to it need no script. */
export function useHash() {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const changed = () => setHash(location.hash);
    changed();
    addEventListener("hashchange", changed);
    return () => removeEventListener("hashchange", changed);
  }, []);
  return hash.slice(1);
}

/** `value` once it has stood still for `wait` milliseconds: for asking as someone types. */
export function useSettled(value, wait) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), wait);
    return () => clearTimeout(timer);
  }, [value, wait]);
  return settled;
}

export function useTitle(...parts) {
  const title = [...parts.filter(Boolean), "Clinchboard"].join(" · ");
  useEffect(() => {
    document.title = title;
  }, [title]);
}
