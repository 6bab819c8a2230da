// A list that fills its panel: a short one in larger type, a long one a page at a time.

import { html, useContext, useLayoutEffect, useRef, useState } from "../shared/view.js";
import { enlarge, fadeIn, fits, glide, makeRoom, pagesOf, scaleOf } from "./layout.js";
import { Turning } from "./rotation.js";

/** A panel that `grows` takes the height of its tallest row. */
export function Pager({ kind, title, grows, children }) {
  const rotation = useContext(Turning);
  const list = useRef(null);
  const places = useRef(new WeakMap());
  const [pages, setPages] = useState(1);
  const [turned, setTurned] = useState(0);
  const page = Math.min(turned, pages - 1);

  // Rows cannot glide to another size of type, so they fade in afresh.
  function reset() {
    const before = scaleOf(list.current);
    if (grows) makeRoom(list.current);
    enlarge(list.current);
    if (scaleOf(list.current) !== before) places.current = new WeakMap();
    settle();
  }

  function settle() {
    setPages(pagesOf(list.current));
    glide(list.current, places.current, Number(list.current.style.getPropertyValue("--page")));
  }

  // A result changes the type only where it no longer fits. It grows on the next beat.
  useLayoutEffect(() => {
    if (grows) makeRoom(list.current);
    if (scaleOf(list.current) > 1 && !fits(list.current)) reset();
    else settle();
  });
  useLayoutEffect(() => {
    reset();
    const next = rotation.beat === 0 ? 0 : (page + 1) % pages;
    if (next !== page) fadeIn(list.current);
    setTurned(next);
  }, [rotation.beat]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(reset);
    observer.observe(list.current.parentElement);
    document.fonts.addEventListener("loadingdone", reset);
    return () => {
      observer.disconnect();
      document.fonts.removeEventListener("loadingdone", reset);
    };
  }, []);
  useLayoutEffect(() => {
    rotation.pages.set(list, pages);
    return () => rotation.pages.delete(list);
  }, [pages]);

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
