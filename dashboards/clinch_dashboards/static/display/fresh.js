// Which clinches are news to the hall.

import { useRef } from "../shared/view.js";

const FRESH_FOR = 60_000;

/**
 * The ids of the players in `shown` whose clinch came while this display was open. The minute is
 * counted from when their section comes on screen, so rotation hides no news.
 */
export function useFreshAwards(sections, shown) {
  const firstShown = useRef(new Map()).current;
  for (const { id, awards, public_view } of sections) {
    if (public_view === "nothing") firstShown.delete(id);
    else if (!firstShown.has(id)) firstShown.set(id, new Map(awards?.map((each) => [each.id, 0])));
  }
  if (!shown?.awards) return new Set();

  const now = Date.now();
  const before = firstShown.get(shown.id);
  const since = shown.awards.map(({ id }) => [id, before?.get(id) ?? now]);
  firstShown.set(shown.id, new Map(since));
  const fresh = since.filter(([, time]) => shown.state === "final_round" && now - time < FRESH_FOR);
  return new Set(fresh.map(([id]) => id));
}
