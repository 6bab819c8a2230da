// For the moment when someone sets the display up: controls that show only while in use.

import { Button, ThemeSwitch } from "../shared/controls.js";
import { html, useEffect, useState } from "../shared/view.js";

const LINGER = 3_000;

/** Asks the computer not to blank its screen. Browsers allow it on localhost and HTTPS alone. */
export function useScreenAwake() {
  useEffect(() => {
    // A refusal (on low battery, say) leaves the computer's own setting in force.
    const ask = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
    ask();
    document.addEventListener("visibilitychange", ask);
    return () => document.removeEventListener("visibilitychange", ask);
  }, []);
}

function useInUse() {
  const [inUse, setInUse] = useState(false);
  useEffect(() => {
    let timer;
    const listening = new AbortController();
    const used = () => {
      setInUse(true);
      clearTimeout(timer);
      timer = setTimeout(() => setInUse(false), LINGER);
    };
    for (const event of ["pointermove", "pointerdown", "keydown"]) {
      addEventListener(event, used, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return inUse;
}

const switchFullScreen = () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();

export function Remote({ rotation: { total, skip, paused, setPaused } }) {
  const inUse = useInUse();
  const button = (icon, label, onClick) =>
    html`<${Button}
      kind="quiet"
      icon=${icon}
      aria-label=${label}
      title=${label}
      onClick=${onClick}
    />`;
  return html`
    <nav class="remote" aria-label="Display controls" data-shown=${inUse || paused}>
      ${total > 1 && button("back", "Previous section", () => skip(-1))}
      ${button(paused ? "play" : "pause", paused ? "Resume" : "Pause", () => setPaused(!paused))}
      ${total > 1 && button("forward", "Next section", () => skip(1))}
      <${ThemeSwitch} />
      ${document.fullscreenEnabled && button("expand", "Full screen", switchFullScreen)}
    </nav>
  `;
}
