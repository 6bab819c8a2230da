// Tables of players, games and payments.

import { useShowMore } from "../../shared/controls.js";
import { count } from "../../shared/format.js";
import { html } from "../../shared/view.js";

/** How many rows of a long list are drawn at first. */
export const PAGE = 100;

const UNTITLED = ["tools", "tick"];

/**
 * `columns` are `{title, cell(row), kind, total}`, or false to leave one out. The kinds: `name`
 * heads its row, `figure` aligns right, `tools` holds buttons, `tick` a checkbox. On a phone each
 * row is a small card, where `first` goes above the name, and `prose` has a title only if it is
 * `labelled`.
 */
export function Table({ label, columns, rows, keyOf = (row) => row.id }) {
  const [shown, more] = useShowMore(rows, PAGE);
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
                  <span class=${UNTITLED.includes(kind) ? "visually-hidden" : null}>${title}</span>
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
    ${rows.length === 0 && html`<p class="soft">Nothing matches.</p>`}
    ${more && html`<p class="print-only">And ${count(rows.length - shown.length, "other")}.</p>`}
    ${more}
  `;
}
