// Back, Forward and a reload return to a page as it was left. The browser cannot see to that: what
// it would scroll to is drawn, and often fetched, only after the address has changed.

import { newKey } from "./api.js";
import { listen } from "./listen.js";
import { useState } from "./view.js";

/** How long a page may take to grow back to the length at which it was left. */
const GROWS_WITHIN = 10000;

let kept = {};
try {
  kept = JSON.parse(sessionStorage.getItem("kept")) || {};
  addEventListener("pagehide", () => sessionStorage.setItem("kept", JSON.stringify(kept)));
} catch {
  // Browsers that block storage throw on any use of it. Only a reload then forgets.
}

/** As useState, but the value outlives the component, under `name`, for as long as the tab. */
export function useKept(name, initial) {
  const [, redraw] = useState();
  function keep(value) {
    kept[name] = value;
    redraw({});
  }
  return [kept[name] == null ? initial : kept[name], keep];
}

/** The name of the current entry in the browser's history. One address can have several. */
export function visit() {
  if (!history.state || !history.state.visit) history.replaceState({ visit: newKey() }, "");
  return history.state.visit;
}

/** Scrolls to `top` each time the page grows, until the reader takes over. */
function returnTo(top) {
  const growth = new ResizeObserver(() => scrollTo(0, top));
  const stopListening = listen(globalThis, ["wheel", "pointerdown", "keydown", "hashchange"], stop);
  function stop() {
    growth.disconnect();
    stopListening();
  }
  growth.observe(document.body);
  setTimeout(stop, GROWS_WITHIN);
}

/** Call it once, before rendering. A new address starts at the top if `placeOf(hash)` changes. */
export function keepScrollPositions(placeOf = (hash) => hash) {
  history.scrollRestoration = "manual";
  let here;
  function arrive() {
    const before = here;
    here = { name: `${visit()}/scroll`, place: placeOf(location.hash.slice(1)) };
    if (here.name in kept) returnTo(kept[here.name]);
    else if (!before || here.place !== before.place) scrollTo(0, 0);
  }
  const note = () => (kept[here.name] = scrollY);
  arrive();
  addEventListener("scroll", note);
  addEventListener("hashchange", () => {
    note();
    arrive();
  });
}
