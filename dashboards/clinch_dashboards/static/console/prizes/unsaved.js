// Prize changes that are not saved yet. They outlive a look at another tab or section.

import { useMemo } from "../../shared/view.js";
import { createStore, warnOnLeaving } from "../kit/store.js";
import { draftOf, setupOf } from "./draft.js";

/** By section: a draft, the version that it started from, and whether it differs. */
const drafts = createStore({});
warnOnLeaving(() => Object.values(drafts.get()).some((edit) => edit?.dirty));

const sameSetup = (one, other) => JSON.stringify(setupOf(one)) === JSON.stringify(setupOf(other));

export const useHasDraft = (id) => Boolean(drafts.use()[id]?.dirty);

export function useDraft(id, file, version) {
  const saved = useMemo(() => draftOf(file), [JSON.stringify([file.prizes, file.rules])]);
  const edit = drafts.use()[id];
  // A draft with nothing new in it gives way to whatever has been saved since.
  const held = edit?.dirty || edit?.saved === saved ? edit : { draft: saved, version };
  const hold = (next) => drafts.set({ ...drafts.get(), [id]: next });
  // Just after a save, the file has yet to be read again, and what was sent is the newer.
  const sent = edit?.saved === saved ? edit.sent : null;
  function change(changes) {
    const draft = { ...held.draft, ...changes };
    hold({ draft, saved, sent, version: held.version, dirty: !sameSetup(draft, sent ?? saved) });
  }
  return {
    ...held,
    change,
    settle: (written) =>
      hold({ ...held, sent: held.draft, version: written.version, dirty: false }),
    discard: () => hold(null),
  };
}
