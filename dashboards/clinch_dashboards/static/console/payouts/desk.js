// The payouts tab: who can be paid now, who has been, and who is owed or was overpaid.

import { Button, Check, Empty } from "../../shared/controls.js";
import { money } from "../../shared/format.js";
import { entrant } from "../../shared/report.js";
import { html, useState } from "../../shared/view.js";
import { CHECK_AWARDS } from "../awards/table.js";
import { Amount, FormDialog, useDialogForm } from "../kit/forms.js";
import { openDialog } from "../kit/overlays.js";
import { Figures, Panel } from "../kit/parts.js";
import { useSearch } from "../kit/search.js";
import { Loaded, write } from "../kit/service.js";
import { Accounts, Doubts } from "./accounts.js";
import { ByScore } from "./by-score.js";
import { Overpaid } from "./overpaid.js";
import { PayAnother } from "./payment.js";
import { useSheet } from "./reading.js";
import { PrintedSheet, Reconciliation, hasMoney } from "./sheet.js";
import { mayHaveTooMuch, some } from "./words.js";

const PAY_NOW =
  "“Pay now” holds however the games end, barring a correction or a withdrawal " +
  "(or a forfeit, where tiebreaks or upsets decide cash).";

const isDue = (player) =>
  some(player.payable) || player.trophies.some(({ safe, handover }) => safe && !handover);

function TaxThreshold({ section, threshold }) {
  const form = useDialogForm({ tax_threshold: threshold }, (body) =>
    write("PATCH", section.whole.api, body),
  );
  return html`
    <${FormDialog} title="Tax reporting" form=${form} action="Save">
      <${Amount}
        label="Flag winnings of at least"
        placeholder="Nobody"
        hint="For the whole tournament. No tax numbers are stored."
        ...${form.field("tax_threshold")}
      />
    <//>
  `;
}

/** Tax reporting is a US rule, in dollars. */
const TaxButton = ({ section, threshold }) =>
  (section.currency ?? "USD") === "USD" &&
  html`
    <${Button} kind="small" onClick=${() => openDialog(TaxThreshold, { section, threshold })}>
      ${threshold == null ? "Set a tax threshold" : `Tax threshold: ${money(threshold)}`}
    <//>
  `;

function Desk({ section, sheet }) {
  const { players, totals } = sheet;
  const [onlyDue, setOnlyDue] = useState(false);
  const [found, search] = useSearch(
    `Find a ${entrant(section)}`,
    onlyDue ? players.filter(isDue) : players,
    ({ name }) => name,
  );
  const cash = hasMoney(totals);
  return html`
    <div class="stack no-print">
      <${Doubts} section=${section} sheet=${sheet} />
      ${
        cash &&
        html`<${Figures}
          figures=${[
            ["Safe to pay now", money(totals.payable)],
            ["Paid", money(totals.paid)],
            ["Owed", money(totals.owed)],
            some(totals.undecided) && ["Undecided", money(totals.undecided)],
          ]}
        />`
      }
      <${Overpaid} players=${players.filter(mayHaveTooMuch)} />
      <${ByScore} section=${section} sheet=${sheet} />
      <div class="row spread">
        <div class="row">
          ${search}<${Check}
            label="Only those due now"
            checked=${onlyDue}
            onChange=${() => setOnlyDue(!onlyDue)}
          />
        </div>
        <div class="row">
          ${cash && html`<${TaxButton} section=${section} threshold=${sheet.tax_threshold} />`}
          <${Button} kind="small" icon="print" onClick=${() => print()}>Print the sheet<//>
        </div>
      </div>
      ${
        players.length > 0
          ? html`<p class="small">
                <strong>${CHECK_AWARDS} </strong>
                ${cash && section.state === "final_round" && PAY_NOW}
                ${cash && section.state === "playoff" && "“Pay now” holds whoever wins the playoff."}
              </p>
              <${Accounts} section=${section} sheet=${sheet} players=${found} />`
          : html`<${Empty} icon="clock" title="Nobody to pay yet">
              Winners appear here once they are sure of a prize.
            <//>`
      }
      <div>
        <${Button}
          kind="quiet small"
          icon="plus"
          onClick=${() => openDialog(PayAnother, { section, sheet })}
        >
          Pay someone else…
        <//>
      </div>
      ${cash && html`<${Panel} title="Reconciliation"><${Reconciliation} totals=${totals} /><//>`}
    </div>
    <${PrintedSheet} section=${section} sheet=${sheet} />
  `;
}

export const Payouts = ({ section }) => html`
  <${Loaded} source=${useSheet(section)}>
    ${(sheet) => html`<${Desk} section=${section} sheet=${sheet} />`}
  <//>
`;
