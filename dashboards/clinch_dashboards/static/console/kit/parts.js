// Pieces of layout that many of the console's pages share.

import { useKept, visit } from "../../shared/back.js";
import { Choices, Notice } from "../../shared/controls.js";
import { money } from "../../shared/format.js";
import { classes, html, useId, useState } from "../../shared/view.js";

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

/** `[view, buttons]`: the chosen one of a tab's `views`, which are labels by name. */
export function useView(views) {
  const options = Object.entries(views).map(([value, label]) => ({ value, label }));
  const [view, setView] = useKept(`${visit()}/view`, options[0].value);
  const buttons = html`<${Choices}
    kind="small"
    label="Show"
    options=${options}
    value=${view}
    onChange=${(chosen) => setView(chosen ?? view)}
  />`;
  return [view, buttons];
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
