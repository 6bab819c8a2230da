// The payout sheet: how the books meet the fund, and the paper that the winners sign.

import { Messages, trophyName } from "../../shared/awards.js";
import { capitalised, money } from "../../shared/format.js";
import { entrant } from "../../shared/report.js";
import { Shares } from "../../shared/teams.js";
import { html } from "../../shared/view.js";
import { useTeamLines } from "../contests/reading.js";
import { Figures, unlessZero } from "../kit/parts.js";
import { METHODS, awardOf, entriesOf, overpayment, some, whereabouts } from "./words.js";

const line = (label, amount) => [label, money(amount, true)];
const extra = (label, amount) => unlessZero(label, amount, true);
const sum = (...amounts) =>
  amounts.reduce((cents, amount) => cents + Math.round(100 * amount), 0) / 100;

/** Many a scholastic section has trophies alone, and so no books to keep. */
export const hasMoney = ({ fund, added, paid, refunded }) =>
  [fund, added, paid, refunded].some(Number);

/** Each side is added up by itself, so that a reader can see that the two agree. */
export const Reconciliation = ({ totals: t }) => html`
  <div class="reconciliation">
    <${Figures}
      kind="ledger summed"
      figures=${[
        line("Prize fund", t.fund),
        extra("Rounding", t.rounding),
        extra("Added by rulings", t.added),
        line("To account for", sum(t.fund, t.rounding, t.added)),
      ]}
    />
    <${Figures}
      kind="ledger summed"
      figures=${[
        line("Paid", t.paid),
        line("Owed", t.owed),
        extra(t.at_risk === t.overpaid ? "Overpaid" : "Overpaid, at least", -t.overpaid),
        extra("Undecided", t.undecided),
        extra("Unawarded", t.unawarded),
        line("Accounted for", sum(t.paid, t.owed, -t.overpaid, t.undecided, t.unawarded)),
      ]}
    />
    ${
      (some(t.paid) || some(t.refunded)) &&
      html`<${Figures}
        kind="ledger summed"
        figures=${[
          ...Object.entries(t.by_method).map(([method, amount]) => line(METHODS[method], amount)),
          extra("Deductions kept", t.deductions),
          line("Paid", t.paid),
        ]}
      />`
    }
  </div>
  ${some(t.refunded) && html`<p class="small soft">After ${money(t.refunded)} of refunds.</p>`}
`;

const Row = ({ sheet, player, team, cash }) => html`
  <tr>
    <th scope="row">
      ${player.name}${player.tax_report && " †"}
      <p class="small soft">${player.summary}</p>
      <${Shares} line=${team} />
    </th>
    ${cash && html`<td class="figure">${awardOf(player, true)}</td>`}
    <td class="small">
      ${entriesOf(player)
        .filter(({ voided }) => !voided)
        .map(({ text, unsafe }) => html`<p>${text}${unsafe && " (not safe)"}</p>`)}
      ${player.trophies.map((each) => html`<p>${trophyName(each.name, each.on_tiebreak)} ${whereabouts(sheet, player, each)}</p>`)}
      ${some(player.at_risk) && html`<p><strong>${capitalised(overpayment(player))}</strong></p>`}
    </td>
    ${cash && html`<td class="figure">${money(player.payable, true)}</td>`}
    <td class="signature"></td>
  </tr>
`;

/** Seen on paper only. The table's foot is on every page, so that none can pass for final. */
export function PrintedSheet({ section, sheet }) {
  const cash = hasMoney(sheet.totals);
  const teams = useTeamLines(section);
  return html`
    <div class="print-only stack">
      <h2>Payout sheet</h2>
      <${Messages} report=${sheet} />
      <table class="table" aria-label="Payout sheet">
        <thead>
          <tr>
            <th>${capitalised(entrant(section))}</th>
            ${cash && html`<th class="figure">Award</th>`}
            <th>${cash ? "Paid, and trophies" : "Trophies"}</th>
            ${cash && html`<th class="figure">Pay now</th>`}
            <th>Signature</th>
          </tr>
        </thead>
        <tbody>
          ${sheet.players.map(
            (player) =>
              html`<${Row}
                key=${player.id}
                sheet=${sheet}
                player=${player}
                team=${teams.get(player.id)}
                cash=${cash}
              />`,
          )}
        </tbody>
        <tfoot>
          <tr>
            <td class="small" colspan=${cash ? 5 : 3}>${section.name}: ${sheet.banner}</td>
          </tr>
        </tfoot>
      </table>
      ${
        sheet.players.some((player) => player.tax_report) &&
        html`<p class="small">
          † At or over the tax-reporting threshold of ${money(sheet.tax_threshold)}, all sections
          counted.
        </p>`
      }
      <footer class="stack">
        ${cash && html`<${Reconciliation} totals=${sheet.totals} />`}
        <p class="sign-off small">
          <span>Paid out by</span><span>Checked by</span><span>Date</span>
        </p>
        <p class="small soft">${section.name}, ${new Date().toLocaleString()}: ${sheet.banner}</p>
      </footer>
    </div>
  `;
}
