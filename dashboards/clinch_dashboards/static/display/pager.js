// A list that pages by itself. The browser flows its rows into columns as tall as the panel, so
// rows may be of any height; the columns that do not fit across are the later pages.

import { html, useContext, useEffect, useLayoutEffect, useRef, useState } from "../shared/view.js";
import { Turning } from "./rotation.js";

const CALM = matchMedia("(prefers-reduced-motion: reduce)");
const FADE_IN = { opacity: [0, 1] };
const GENTLY = { duration: 700, easing: "ease-in-out" };

/** A function from a distance across the list to the page that it falls on, counted from 0. */
function pagination(list) {
  const gap = parseFloat(getComputedStyle(list).columnGap);
  const stride = list.clientWidth + gap;
  return (left) => Math.floor((left + gap / 2) / stride);
}

/** Glides each row in sight from where it stood, so that one coming or going makes nothing jump. */
function glide(list, places, page) {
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
      row.animate(FADE_IN, GENTLY);
    } else if (before.left !== now.left || before.top !== now.top) {
      const from = `translate(${before.left - now.left}px, ${before.top - now.top}px)`;
      row.animate({ transform: [from, "none"] }, GENTLY);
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

  const measure = () =>
    list.current && setPages(1 + pagination(list.current)(list.current.scrollWidth));
  useLayoutEffect(() => {
    measure();
    glide(list.current, places, page);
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
    if (next !== page && !CALM.matches) list.current.animate(FADE_IN, GENTLY);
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
