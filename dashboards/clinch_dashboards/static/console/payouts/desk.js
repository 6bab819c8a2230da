// The payouts tab: who can be paid now, who has been, and who is owed or was overpaid.

import { Messages, Money, Trophy } from "../../shared/awards.js";
import { Button, Check, Empty } from "../../shared/controls.js";
import { hasCents, listed, money } from "../../shared/format.js";
import { html, useState } from "../../shared/view.js";
import { CHECK_AWARDS } from "../awards/table.js";
import { Action, Amount, FormDialog, useDialogForm } from "../kit/forms.js";
import { openDialog } from "../kit/overlays.js";
import { Figures, Panel, Prompt, Table, Tag, useSearch } from "../kit/parts.js";
import { Loaded, useRead, write } from "../kit/service.js";
import { publicMessages } from "../section/reading.js";
import { Entry, PayAnother, Payment, handOver, paymentText } from "./account.js";
import { PrintedSheet, Reconciliation, awardOf, hasMoney } from "./sheet.js";

const some = (amount) => Number(amount) > 0;
const isDoubt = ({ code, text }) => code === "inexact" || text.startsWith("CHECK");
const isPaidUp = ({ max_cash, paid }) => max_cash != null && Number(paid) >= Number(max_cash);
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

const remarks = ({ summary, contact, won_elsewhere: elsewhere }) => [
  summary,
  some(elsewhere) && `${money(elsewhere)} more in other sections`,
  contact,
];

const Winner = ({ player }) => html`
  ${player.name} ${player.tax_report && html`<${Tag} tone="warning">Tax report<//>`}
  ${player.board != null && html`<${Tag}>Playing<//>`}
  ${some(player.overpaid) && html`<${Tag} tone="danger">Overpaid ${money(player.overpaid)}<//>`}
  <p class="aside small soft">${remarks(player).filter(Boolean).join(" · ")}</p>
`;

function Books(account) {
  const { section, player } = account;
  const trophy = (each) =>
    each.handover
      ? html`<${Entry}
          path="${section.api}/handovers/${each.handover.id}"
          text="${each.name} handed over${each.won ? "" : ", but not now theirs"}"
          entry=${each.handover}
        />`
      : html`<p class="booked small">
          <${Trophy} name=${each.name} />
          <${Action}
            kind="small"
            aria-label="Hand over ${each.name} to ${player.name}"
            work=${async () => handOver(account, each)}
          >
            Hand over
          <//>
        </p>`;
  return html`
    ${player.payments.map(
      (payment) =>
        html`<${Entry}
          key=${payment.id}
          path="${section.api}/payments/${payment.id}"
          text=${paymentText(payment)}
          entry=${payment}
        />`,
    )}
    ${player.trophies.map(trophy)}
  `;
}

function Desk({ section, sheet }) {
  const { players, totals, version } = sheet;
  const [onlyDue, setOnlyDue] = useState(false);
  const [found, search] = useSearch(
    "Find a player",
    onlyDue ? players.filter(isDue) : players,
    ({ name }) => name,
  );
  const overpaid = players.filter((player) => some(player.overpaid));
  const cash = hasMoney(totals);
  const cents = players.some((player) => hasCents(player.min_cash) || hasCents(player.paid));
  const pay = (player) => html`
    <${Button}
      kind=${some(player.payable) ? "primary small" : "quiet small"}
      aria-label="Pay ${player.name}"
      onClick=${() => openDialog(Payment, { section, player, sheet })}
    >
      Pay…
    <//>
  `;
  const columns = [
    { title: "Player", kind: "name", cell: (player) => html`<${Winner} player=${player} />` },
    cash && { title: "Award", kind: "figure", cell: (player) => awardOf(player, cents) },
    cash && {
      title: "Owed",
      kind: "figure",
      cell: (player) => some(player.owed) && money(player.owed, cents),
    },
    cash && {
      title: "Pay now",
      kind: "figure",
      cell: (player) =>
        some(player.payable) && html`<${Money} amount=${player.payable} cents=${cents} />`,
    },
    {
      title: cash ? "Paid, and trophies" : "Trophies",
      kind: "prose",
      cell: (player) => html`<${Books} section=${section} player=${player} version=${version} />`,
    },
    cash && {
      title: "Actions",
      kind: "tools",
      cell: (player) =>
        isPaidUp(player)
          ? some(player.paid) && !some(player.overpaid) && html`<${Tag} tone="good">Paid<//>`
          : pay(player),
    },
  ];
  return html`
    <div class="stack no-print">
      <${Messages} report=${{ messages: publicMessages(section).filter(isDoubt) }} />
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
      ${
        overpaid.length > 0 &&
        html`<${Prompt} tone="danger">
          <strong>Overpaid: </strong>${listed(
            overpaid.map((player) => `${player.name} by ${money(player.overpaid)}`),
            6,
          )}.
          When money comes back, void the payment and record what they kept.
        <//>`
      }
      <div class="row spread">
        <div class="row">
          ${search}<${Check}
            label="Only those due now"
            checked=${onlyDue}
            onChange=${() => setOnlyDue(!onlyDue)}
          />
        </div>
        <div class="row">
          <${Button}
            kind="small"
            onClick=${() => openDialog(TaxThreshold, { section, threshold: sheet.tax_threshold })}
          >
            ${
              sheet.tax_threshold == null
                ? "Set a tax threshold"
                : `Tax threshold: ${money(sheet.tax_threshold)}`
            }
          <//>
          <${Button} kind="small" icon="print" onClick=${() => print()}>Print the sheet<//>
        </div>
      </div>
      <p class="small">
        <strong>${CHECK_AWARDS} </strong>
        ${
          section.state === "final_round" &&
          "“Pay now” holds however the games end, barring a correction or a withdrawal (or a forfeit, where tiebreaks or upsets decide cash)."
        }
      </p>
      ${
        players.length > 0
          ? html`<${Table} label="Payouts" columns=${columns} rows=${found} />`
          : html`<${Empty} icon="clock" title="Nobody to pay yet">
              Players appear here once they are sure of a prize.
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
  <${Loaded}
    source=${useRead(`${section.api}/payouts`, `${section.stamp}/${section.whole.revision}`)}
  >
    ${(sheet) => html`<${Desk} section=${section} sheet=${sheet} />`}
  <//>
`;
