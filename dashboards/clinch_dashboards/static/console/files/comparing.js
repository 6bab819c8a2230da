// Keeps an import's preview true while it is open: answers, results and sections all change it.

import { useSettled } from "../../shared/hooks.js";
import { useEffect, useRef, useState } from "../../shared/view.js";
import { TYPING_PAUSE, ask } from "../kit/service.js";

export function upload(files, plan) {
  const body = new FormData();
  files.forEach((file) => body.append("files", file));
  if (plan) body.append("plan", JSON.stringify(plan));
  return body;
}

/** What importing the files would do to each of their `sections`, and to the `tournament`. */
export const compare = (tournament, files, plan) =>
  ask(`${tournament.api}/imports/preview`, upload(files, plan));

/**
 * Compares again whenever `plan` or `stamp` changes, one request at a time, and calls
 * `onFound(preview, replanned)`. It is `behind` until the latest plan has been compared.
 */
export function useComparing(tournament, files, plan, stamp, onFound) {
  const wanted = JSON.stringify(plan);
  const settled = useSettled(wanted, TYPING_PAUSE);
  const [done, setDone] = useState({ plan: wanted, stamp, problem: null });
  const running = useRef(false);
  async function again() {
    running.current = true;
    let problem = null;
    try {
      const preview = await compare(tournament, files, JSON.parse(settled));
      onFound(preview, settled !== done.plan);
    } catch (error) {
      problem = error;
    }
    running.current = false;
    setDone({ plan: settled, stamp, problem });
  }
  useEffect(() => {
    if (!running.current && (done.plan !== settled || done.stamp !== stamp)) again();
  }, [settled, stamp, done]);
  return { behind: done.plan !== wanted, problem: done.problem };
}
