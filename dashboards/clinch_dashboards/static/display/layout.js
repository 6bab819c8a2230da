// Measuring and moving a paged list. The browser flows its rows into columns as tall as the panel,
// so rows may be of any height; the columns that do not fit across are the later pages.

const CALM = matchMedia("(prefers-reduced-motion: reduce)");
const GENTLY = { duration: 700, easing: "ease-in-out" };

/** Heights are measured in whole pixels. */
const ROUNDING = 1;

const PLAIN = { scale: 1, columns: "auto" };
const SETTINGS = [1.5, 1.35, 1.2, 1.1, 1].flatMap((scale) => [
  { scale, columns: "1" },
  { scale, columns: "auto" },
]);

/** A function from a distance across the list to the page that it falls on, counted from 0. */
function pagination(list) {
  const gap = parseFloat(getComputedStyle(list).columnGap);
  const stride = list.clientWidth + gap;
  return (left) => Math.floor((left + gap / 2) / stride);
}

export const pagesOf = (list) => 1 + pagination(list)(list.scrollWidth);

const isWhole = (name) =>
  name.getClientRects().length === 1 &&
  name.closest("p").scrollWidth <= name.closest("p").clientWidth;

/** Whether all of the list is in sight at once, in columns of full width, each name on one line. */
export const fits = (list) =>
  pagesOf(list) === 1 &&
  parseFloat(getComputedStyle(list).columnWidth) <= list.clientWidth &&
  [...list.querySelectorAll("bdi")].every(isWhole);

function set(list, { scale, columns }) {
  list.style.setProperty("--scale", scale);
  list.style.setProperty("--enlarged", Number(scale > 1));
  list.style.columnCount = columns;
  return list;
}

export const scaleOf = (list) => Number(list.style.getPropertyValue("--scale"));

/** Sets a short list in the largest type that fits, to be read from the back of the hall. */
export function enlarge(list) {
  if (fits(set(list, PLAIN))) SETTINGS.find((setting) => fits(set(list, setting)));
}

/** Tells the panel how tall its tallest row is, in ems, so that it need not split one. */
export function makeRoom(list) {
  list.classList.add("unpaged");
  const tallest = Math.max(0, ...[...list.children].map((row) => row.offsetHeight));
  const ems = (tallest + ROUNDING) / parseFloat(getComputedStyle(list).fontSize);
  list.classList.remove("unpaged");
  list.parentElement.style.setProperty("--tallest", ems);
}

export function fadeIn(element) {
  if (!CALM.matches) element.animate({ opacity: [0, 1] }, GENTLY);
}

/** Glides each row in sight from where it stood, so that one coming or going makes nothing jump. */
export function glide(list, places, page) {
  const pageAt = pagination(list);
  const moves = [...list.children].map((row) => {
    const before = places.get(row);
    const now = { left: row.offsetLeft, top: row.offsetTop };
    places.set(row, now);
    return { row, before, now };
  });
  for (const { row, before, now } of moves) {
    if (CALM.matches || pageAt(now.left) !== page) continue;
    if (!before || pageAt(before.left) !== page) {
      fadeIn(row);
    } else if (before.left !== now.left || before.top !== now.top) {
      const from = `translate(${before.left - now.left}px, ${before.top - now.top}px)`;
      row.animate({ transform: [from, "none"] }, GENTLY);
    }
  }
}
