// Reading from the service and writing to it.

import { newKey, request } from "../../shared/api.js";
import { Notice, Progress } from "../../shared/controls.js";
import { capitalised } from "../../shared/format.js";
import { useFetched, useSettled } from "../../shared/hooks.js";
import { html, useEffect, useRef, useState } from "../../shared/view.js";
import { createStore } from "./store.js";

/** Long enough for a large file, or for a report that has to be worked out first. */
const PATIENCE = 120_000;
export const TYPING_PAUSE = 200;

const changes = createStore(0);

/** Has everything on the page read again, without waiting for the service to announce a change. */
export const readAgain = () => changes.set(changes.get() + 1);

/** As useFetched, and also fetched again after each write from this page. */
export const useRead = (path, stamp) => useFetched(path, `${stamp}/${changes.use()}`);

/** As `useSource`, and asked again `every` so many milliseconds while `isActive(data)`. */
export function usePolled(path, every, isActive, useSource = useRead) {
  const [turn, setTurn] = useState(0);
  const source = useSource(path, turn);
  const active = Boolean(source.data && isActive(source.data));
  useEffect(() => {
    const timer = active && setInterval(() => setTurn((last) => last + 1), every);
    return () => clearInterval(timer);
  }, [active]);
  return source;
}

/** A POST that stores nothing. */
export const ask = (path, body) => request("POST", path, { body, patience: PATIENCE });

const describe = (part) =>
  part instanceof File ? [part.name, part.size, part.lastModified] : part;

let unanswered = null;

/** Trying again after a write that got no answer repeats its key, so that it counts once. */
export async function write(method, path, body) {
  const signature = JSON.stringify([
    method,
    path,
    body instanceof FormData ? [...body.values()].map(describe) : body,
  ]);
  const attempt = unanswered?.signature === signature ? unanswered : { signature, key: newKey() };
  unanswered = attempt;
  // Writes can overlap, and the answer to one must not cost another its key.
  const answered = () => unanswered === attempt && (unanswered = null);
  try {
    const answer = await request(method, path, { body, key: attempt.key, patience: PATIENCE });
    answered();
    return answer;
  } catch (problem) {
    if (problem.passing) {
      unanswered = attempt;
      problem.message += " Trying again is safe: it will count only once.";
    } else answered();
    throw problem;
  } finally {
    readAgain();
  }
}

/** As useFetched with a `body`, asked once the typing pauses. A null `body` asks nothing. */
export function useAnswer(path, body, stamp) {
  const typing = JSON.stringify(body);
  const settled = useSettled(typing, TYPING_PAUSE);
  const asked = JSON.parse(settled);
  const answer = useFetched(asked && path, stamp, asked);
  return { ...answer, behind: answer.behind || settled !== typing };
}

/** `run(work)` does one piece of work at a time, and keeps its `problem` for showing. */
export function useTask() {
  const [state, setState] = useState({ busy: false, problem: null });
  // Two quick presses can both come before the button is drawn as busy.
  const running = useRef(false);
  async function run(work) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true, problem: null });
    let problem = null;
    try {
      await work();
    } catch (error) {
      problem = error;
    }
    running.current = false;
    setState({ busy: false, problem });
  }
  return { ...state, run, forget: () => setState((before) => ({ ...before, problem: null })) };
}

/** A message that names no place starts with its cause, which has no capital of its own. */
export const sentenceOf = ({ message, body }) =>
  message === body?.cause ? capitalised(message) : message;

export const Failure = ({ problem }) =>
  problem && html`<${Notice} tone="danger">${sentenceOf(problem)}<//>`;

/** Calls its child with the data of `source`, from useRead, and says so until that is possible. */
export function Loaded({ source: { data, problem }, label = "Loading…", children }) {
  if (!data) return problem ? Failure({ problem }) : html`<${Progress} label=${label} />`;
  return html`
    ${
      problem &&
      html`<div class="outdated">
        <${Notice} tone="warning">What follows may be out of date. ${problem.message}<//>
      </div>`
    }
    ${children(data)}
  `;
}
