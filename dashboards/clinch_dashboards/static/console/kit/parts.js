// Pieces of layout that many of the console's pages share.

import { Button, Field, Notice, useShowMore } from "../../shared/controls.js";
import { money } from "../../shared/format.js";
import { classes, html, useId, useRef, useState } from "../../shared/view.js";

export const PAGE = 100;

/** A card with a heading, and `actions` at the heading's far end. */
export function Panel({ title, actions, kind, children }) {
  const id = useId();
  return html`
    <section class=${classes("card stack", kind)} aria-labelledby=${id}>
      <header class="row spread">
        <h2 id=${id} class="panel-title">${title}</h2>
        ${actions && html`<div class="row no-print">${actions}</div>`}
      </header>
      ${children}
    </section>
  `;
}

/** Fields that most directors never need. */
export const More = ({ title, open, children }) => html`
  <details class="more" open=${useState(open)[0]}>
    <summary>${title}</summary>
    <div class="stack">${children}</div>
  </details>
`;

/** A notice with the `actions` that answer it. */
export const Prompt = ({ tone = "warning", actions, children }) => html`
  <${Notice} tone=${tone}>
    <div class="prompt">
      <div>${children}</div>
      ${actions && html`<div class="row no-print">${actions}</div>`}
    </div>
  <//>
`;

/**
 * `columns` are `{title, cell(row), kind, total}`, or false to leave one out. The kinds: `name`
 * heads its row, `figure` aligns right, `tools` holds buttons. On a phone each row is a small card.
 */
export function Table({ label, columns, rows, keyOf = (row) => row.id, page = PAGE }) {
  const [shown, more] = useShowMore(rows, page);
  const used = columns.filter(Boolean);
  const cell = ({ kind, title }, content) =>
    kind === "name"
      ? html`<th scope="row">${content}</th>`
      : html`<td class=${kind} data-title=${title}>${content}</td>`;
  return html`
    <div class="table-scroll">
      <table class="table records" aria-label=${label}>
        <thead>
          <tr>
            ${used.map(
              ({ kind, title }) => html`
                <th scope="col" class=${kind}>
                  <span class=${kind === "tools" ? "visually-hidden" : null}>${title}</span>
                </th>
              `,
            )}
          </tr>
        </thead>
        <tbody>
          ${shown.map(
            (row) =>
              html`<tr key=${keyOf(row)}>
                ${used.map((each) => cell(each, each.cell(row)))}
              </tr>`,
          )}
        </tbody>
        ${
          used.some((each) => each.total) &&
          html`<tfoot>
            <tr>
              ${used.map((each) => cell(each, each.total))}
            </tr>
          </tfoot>`
        }
      </table>
    </div>
    ${more}
  `;
}

/** Labelled figures, each `[label, figure]` or false. */
export const Figures = ({ kind = "tiles", figures }) => html`
  <dl class=${kind}>
    ${figures.filter(Boolean).map(
      ([label, figure]) =>
        html`<div key=${label}>
          <dt>${label}</dt>
          <dd class="figure">${figure}</dd>
        </div>`,
    )}
  </dl>
`;

export const unlessZero = (label, amount, cents) =>
  Number(amount) !== 0 && [label, money(amount, cents)];

export const Tag = ({ tone, children }) =>
  html`<span class=${classes("tag", tone)}>${children}</span>`;

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** The `items` whose text has every word typed, in any case or accents; and the search box. */
export function useSearch(label, items, textOf) {
  const [query, setQuery] = useState("");
  const words = folded(query).match(/[^\s,]+/g);
  const matches = (text) => words.every((word) => text.includes(word));
  const box = html`<input
    class="search"
    type="search"
    aria-label=${label}
    placeholder=${label}
    value=${query}
    onInput=${(event) => setQuery(event.target.value)}
  />`;
  return [words ? items.filter((item) => matches(folded(textOf(item)))) : items, box];
}

/** Text with a button that copies it; other properties go to its Field. */
export function Copyable({ text, ...field }) {
  const holder = useRef(null);
  const [copied, setCopied] = useState(null);
  // navigator.clipboard is absent on the plain HTTP of a hall's network; this works everywhere.
  function copy() {
    holder.current.querySelector("input, textarea").select();
    if (document.execCommand("copy")) setCopied(text);
  }
  return html`
    <div class="copyable" ref=${holder}>
      <${Field} readonly value=${text} ...${field} />
      <${Button} disabled=${!text} icon=${copied === text ? "check" : "copy"} onClick=${copy}>
        ${copied === text ? "Copied" : "Copy"}
      <//>
    </div>
  `;
}
