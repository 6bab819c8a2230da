// The display's rhythm. On each beat every long list turns a page, and once all of a section's
// pages have been seen the next section comes on.

import { createContext, useLayoutEffect, useRef, useState } from "../shared/view.js";

const BEAT = 10000;
const FEWEST_BEATS = 2;

/** Gives the rotation to the lists: they read its `beat`, and enter their lengths in `pages`. */
export const Turning = createContext(null);

export function useRotation(sections) {
  // Held by id, so that a section added or removed elsewhere does not change the one on screen.
  const [turn, setTurn] = useState({ id: null, beat: 0 });
  const [paused, setPaused] = useState(false);
  const pages = useRef(new Map()).current;

  const total = sections.length;
  const index = Math.max(
    sections.findIndex((section) => section.id === turn.id),
    0,
  );
  const section = sections[index];
  const neighbour = (step) => sections[(index + step + total) % total];
  const skip = (step) => setTurn({ id: total > 0 ? neighbour(step).id : null, beat: 0 });

  const beats = () => Math.max(FEWEST_BEATS, ...pages.values());

  const onBeat = useRef(null);
  onBeat.current = () => {
    const beat = turn.beat + 1;
    if (total > 1 && beat >= beats()) skip(1);
    else setTurn({ id: section && section.id, beat });
  };
  const running = !paused && total > 0;
  useLayoutEffect(() => {
    if (!running) return undefined;
    const timer = setTimeout(() => onBeat.current(), BEAT);
    return () => clearTimeout(timer);
  }, [turn, running]);

  return {
    section,
    index,
    total,
    next: neighbour(1),
    beat: turn.beat,
    pages,
    /** The milliseconds that it takes to show every page of the section. */
    lap: BEAT * beats(),
    paused,
    setPaused,
    skip,
  };
}
