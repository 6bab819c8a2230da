// State that outlives the component that shows it.

import { useLayoutEffect, useState } from "../../shared/view.js";

/** A value with `get()` and `set(value)`. A component that calls `use()` follows it. */
export function createStore(value) {
  const followers = new Set();
  return {
    get: () => value,
    set(next) {
      value = next;
      followers.forEach((follow) => follow(next));
    },
    use() {
      const [, follow] = useState(value);
      useLayoutEffect(() => {
        followers.add(follow);
        follow(value);
        return () => followers.delete(follow);
      }, []);
      return value;
    },
  };
}

/** Has the browser ask before it closes the page, for as long as `unsaved()` is true. */
export const warnOnLeaving = (unsaved) =>
  addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());
