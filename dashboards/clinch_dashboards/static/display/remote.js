// For the moment when someone sets the display up: controls that show only while in use.

import { Button, ThemeSwitch } from "../shared/controls.js";
import { listen } from "../shared/listen.js";
import { html, useEffect, useState } from "../shared/view.js";

const LINGER = 3000;

/** Asks the computer not to blank its screen. Browsers allow it on localhost and HTTPS alone. */
export function useScreenAwake() {
  useEffect(() => {
    const wakeLock = navigator.wakeLock; // optional: without it, the screen saver is turned off by hand
    if (!wakeLock) return undefined;
    // A refusal (on low battery, say) leaves the computer's own setting in force.
    const ask = () => document.hidden || wakeLock.request().catch(() => {});
    ask();
    return listen(document, ["visibilitychange"], ask);
  }, []);
}

function useInUse() {
  const [inUse, setInUse] = useState(false);
  useEffect(() => {
    let timer;
    const used = () => {
      setInUse(true);
      clearTimeout(timer);
      timer = setTimeout(() => setInUse(false), LINGER);
    };
    return listen(globalThis, ["pointermove", "pointerdown", "keydown"], used);
  }, []);
  return inUse;
}

// optional: where there is no full screen, there is no button for it
const CAN_FILL_SCREEN = document.fullscreenEnabled;

function switchFullScreen() {
  // optional: as above
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen(); // optional: as above
}

export function Remote({ rotation: { total, skip, paused, setPaused } }) {
  const shown = useInUse() || paused;
  useEffect(() => {
    document.body.classList.toggle("unattended", !shown);
  }, [shown]);
  const button = (icon, label, onClick) =>
    html`<${Button}
      kind="quiet"
      icon=${icon}
      aria-label=${label}
      title=${label}
      onClick=${onClick}
    />`;
  return html`
    <nav class="remote" aria-label="Display controls" data-shown=${shown}>
      ${total > 1 && button("back", "Previous section", () => skip(-1))}
      ${button(paused ? "play" : "pause", paused ? "Resume" : "Pause", () => setPaused(!paused))}
      ${total > 1 && button("forward", "Next section", () => skip(1))}
      <${ThemeSwitch} />
      ${CAN_FILL_SCREEN && button("expand", "Full screen", switchFullScreen)}
    </nav>
  `;
}
