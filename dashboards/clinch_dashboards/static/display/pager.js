// A list that pages by itself. The browser flows its rows into columns as tall as the panel, so
// rows may be of any height; the columns that do not fit across are the later pages.

import { html, useContext, useEffect, useLayoutEffect, useRef, useState } from "../shared/view.js";
import { Turning } from "./rotation.js";

const CALM = matchMedia("(prefers-reduced-motion: reduce)");
const GENTLY = { duration: 700, easing: "ease-in-out" };

function countPages(list) {
  const gap = parseFloat(getComputedStyle(list).columnGap);
  return 1 + Math.floor((list.scrollWidth + gap / 2) / (list.clientWidth + gap));
}

/** Glides each row from where it last stood, so that one coming or going makes nothing jump. */
function glide(list, places) {
  const rows = [...list.children].map((row) => [
    row,
    places.get(row),
    row.offsetLeft,
    row.offsetTop,
  ]);
  for (const [row, before, left, top] of rows) {
    places.set(row, { left, top });
    if (CALM.matches || (before?.left === left && before.top === top)) continue;
    if (before?.left === left) {
      row.animate({ transform: [`translateY(${before.top - top}px)`, "none"] }, GENTLY);
    } else {
      row.animate({ opacity: [0, 1] }, GENTLY);
    }
  }
}

export function Pager({ kind, title, children }) {
  const rotation = useContext(Turning);
  const list = useRef(null);
  const places = useRef(new WeakMap()).current;
  const [pages, setPages] = useState(1);
  const [turned, setTurned] = useState(0);
  const page = Math.min(turned, pages - 1);

  const measure = () => list.current && setPages(countPages(list.current));
  useLayoutEffect(() => {
    measure();
    glide(list.current, places);
  });
  useEffect(() => {
    const observer = new ResizeObserver(measure);
    observer.observe(list.current);
    document.fonts.addEventListener("loadingdone", measure);
    return () => {
      observer.disconnect();
      document.fonts.removeEventListener("loadingdone", measure);
    };
  }, []);
  useLayoutEffect(() => {
    rotation.pages.set(list, pages);
    return () => rotation.pages.delete(list);
  }, [pages]);
  useLayoutEffect(() => {
    const next = rotation.beat === 0 ? 0 : (page + 1) % pages;
    if (next !== page && !CALM.matches) list.current.animate({ opacity: [0, 1] }, GENTLY);
    setTurned(next);
  }, [rotation.beat]);

  return html`
    <section class="panel ${kind}">
      <header>
        <h2>${title}</h2>
        ${pages > 1 && html`<span class="page soft figure">${page + 1} / ${pages}</span>`}
      </header>
      <div class="window">
        <ul ref=${list} class="plain" style=${{ "--page": String(page) }}>
          ${children}
        </ul>
      </div>
    </section>
  `;
}
