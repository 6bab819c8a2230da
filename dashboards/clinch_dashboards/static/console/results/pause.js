// Work that waits for the typing to pause.

import { useLayoutEffect, useMemo } from "../../shared/view.js";

/**
 * `after(wait, work)` takes the place of earlier work; `hurry()` does it now, and `drop()` never.
 * What is waiting when the component or the page goes is dropped, unless it is to `finish`.
 */
export function usePause({ finish = false } = {}) {
  const pause = useMemo(() => {
    let timer, waiting;
    function drop() {
      clearTimeout(timer);
      waiting = null;
    }
    function hurry() {
      const work = waiting;
      drop();
      work?.();
    }
    function after(wait, work) {
      drop();
      waiting = work;
      timer = setTimeout(hurry, wait);
    }
    return { after, hurry, drop };
  }, []);
  useLayoutEffect(() => {
    const end = finish ? pause.hurry : pause.drop;
    addEventListener("pagehide", end);
    return () => {
      removeEventListener("pagehide", end);
      end();
    };
  }, []);
  return pause;
}

/** Whether a key press types a character where no field would take it. */
export const isLooseCharacter = ({ key, target, ctrlKey, metaKey, altKey }) =>
  /^\S$/u.test(key) &&
  !(ctrlKey || metaKey || altKey) &&
  !target.closest("input:not([type=checkbox]), select, textarea");
