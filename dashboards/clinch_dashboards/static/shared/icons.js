// Line drawings on a 24-unit square. They decorate words, so screen readers skip them.

import { html } from "./view.js";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";

const PATHS = {
  back: "m15 5-7 7 7 7",
  board: "M4 4h16v16H4zM12 4v16M4 12h16M4 8l4-4M4 12l8-8M8 12l4-4M12 16l4-4M12 20l8-8M16 20l4-4",
  check: "m5 12.5 4.5 4.5L19 7",
  clock: `${RING}M12 7v5l3 2`,
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  down: "m5 9 7 7 7-7",
  download: "M12 4v11M8 11l4 4 4-4M5 20h14",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  file: "M6 3h8l4 4v14H6zM14 3v4h4",
  folder: "M3 6h7l2 2h9v11H3z",
  forward: "m9 5 7 7-7 7",
  hidden: "M3 10c4.5 6 13.5 6 18 0M12 14.5V18M6.5 13 4.5 16M17.5 13l2 3",
  info: `${RING}M12 11v5M12 8h.01`,
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  pause: "M9 5v14M15 5v14",
  play: "M7 5v14l12-7z",
  plus: "M12 5v14M5 12h14",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  screen: "M3 5h18v11H3zM12 16v4M8 20h8",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5 20 20",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  theme: `${RING}M12 3v18M12 9l4.5-4.5M12 14.5l7.5-7.5M12 20l8.8-8.8`,
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H4v2a3 3 0 0 0 3 3M17 6h3v2a3 3 0 0 1-3 3M12 15v5M8 20h8",
  undo: "M9 5 4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  up: "m5 15 7-7 7 7",
  upload: "M12 15V4M8 8l4-4 4 4M5 20h14",
  warning: "M12 4 2.5 20h19zM12 10v4M12 17h.01",

  // The status marks differ in outline and in weight: a solid disc, a broken ring, a solid lock.
  clinched:
    "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zM6.3 12.5 8 10.8l2.6 2.6L16 8l1.7 1.7-7.1 7.1z",
  pending:
    "M9.7 3.3a9 9 0 0 1 4.6 0M18.4 5.6a9 9 0 0 1 2.3 4.1M20.7 14.3a9 9 0 0 1-2.3 4.1" +
    "M14.3 20.7a9 9 0 0 1-4.6 0M5.6 18.4a9 9 0 0 1-2.3-4.1M3.3 9.7a9 9 0 0 1 2.3-4.1",
  final: "M4 10h2.5V7.5a5.5 5.5 0 0 1 11 0V10H20v12H4zM9 10h6V7.5a3 3 0 0 0-6 0zM11 14v4h2v-4z",
  out: "M7 12h10",
  unawarded: `${RING}M6 18 18 6`,
};

/** One of the drawings above by `name`, or any other by its `path`. */
export const Icon = ({ name, path = PATHS[name] }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>`;
