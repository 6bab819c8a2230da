// Which clinches are news to the hall.

import { clinchers } from "../public/prizes.js";
import { isDeciding } from "../shared/report.js";
import { useRef } from "../shared/view.js";

const FRESH_FOR = 60000;

/** A higher least amount is news. A narrower range of trophies is not. */
const keyOf = ({ id, partial, cash, sure_cash: least, sure_of: range, trophies }) =>
  [id, partial, cash || least, Boolean(range), trophies].join("/");

/**
 * A test for the awards on screen that were clinched while this display was open. They are fresh
 * for a minute from when their section comes on, or until every page has been seen, so neither
 * rotation nor paging hides any news.
 */
export function useFreshAwards(sections, { section: shown, lap }) {
  const firstShown = useRef(new Map()).current;
  const note = (section, timeOf) =>
    firstShown.set(
      section.id,
      new Map(
        clinchers(section)
          .map(keyOf)
          .map((key) => [key, timeOf(key)]),
      ),
    );

  for (const section of sections) {
    if (section.public_view === "nothing") firstShown.delete(section.id);
    else if (!firstShown.has(section.id)) note(section, () => 0);
  }
  const now = Date.now();
  const before = firstShown.get(shown && shown.id);
  if (before) note(shown, (key) => (before.has(key) ? before.get(key) : now));
  const age = (award) => now - firstShown.get(shown.id).get(keyOf(award));
  return (award) => isDeciding(shown) && age(award) < Math.max(FRESH_FOR, lap);
}
