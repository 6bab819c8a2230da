// Type that is sized to its text. Old televisions have no `clamp()`, so it is worked out here.

import { listen } from "../shared/listen.js";
import { useEffect, useState } from "../shared/view.js";

const PORTRAIT = matchMedia("(orientation: portrait)");

export function usePortrait() {
  const [, redraw] = useState();
  useEffect(() => listen(PORTRAIT, ["change"], () => redraw({})), []);
  return PORTRAIT.matches;
}

export const clampedRem = (least, size, most) => `${Math.max(least, Math.min(size, most))}rem`;
