// Recording a payment.

import { Field, Notice } from "../../shared/controls.js";
import { money } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import {
  Amount,
  Form,
  FormDialog,
  Modal,
  Reason,
  Select,
  useDialogForm,
  useForm,
} from "../kit/forms.js";
import { openDialog, toast } from "../kit/overlays.js";
import { Figures, More } from "../kit/parts.js";
import { write } from "../kit/service.js";
import { PlayerSelect } from "../players/choosing.js";
import { WithReport } from "../section/reading.js";
import { METHODS } from "./words.js";

/** The payment is refused if the player's award has changed since the `sheet` was read. */
export function Payment({ section, player, sheet: { players, version } }) {
  // A desk pays one winner after another the same way, and out of one cheque book.
  const made = players.flatMap((each) => each.payments).sort((one, other) => one.id - other.id);
  const lastCheque = made.findLast((payment) => payment.cheque)?.cheque;
  const payable = Number(player.payable);
  const blank = {
    amount: payable > 0 ? player.payable : "",
    method: made.at(-1)?.method ?? "cash",
    cheque: "",
    deduction: "",
    deduction_for: "",
    reason: "",
  };
  const form = useDialogForm(blank, async ({ deduction, cheque, ...values }) => {
    const body = {
      ...values,
      deduction: deduction ?? "0",
      cheque: values.method === "cheque" ? cheque : null,
    };
    await write("POST", `${section.api}/payments`, { ...body, player: player.id, version });
    toast(`The payment to ${player.name} is recorded.`);
  });
  const { amount, deduction, method } = form.values;
  const unsafe = payable === 0 || Number(amount) > payable || form.problem?.body?.code === "unsafe";
  const net = amount - deduction;
  return html`
    <${FormDialog} title="Pay ${player.name}" form=${form} action="Record the payment">
      <p class="soft small">${[section.name, player.summary].filter(Boolean).join(": ")}</p>
      <${Figures}
        figures=${[
          ["Safe to pay now", money(payable)],
          ["Paid so far", money(player.paid)],
          net > 0 && ["To hand over", money(net.toFixed(2))],
        ]}
      />
      <div class="fields pairs">
        <${Amount} label="Amount" required hint="It may be a part." ...${form.field("amount")} />
        <${Select} label="Method" options=${METHODS} ...${form.field("method")} />
      </div>
      ${
        method === "cheque" &&
        html`<${Field}
          label="Cheque number"
          hint=${lastCheque && `The last was ${lastCheque}.`}
          ...${form.field("cheque")}
        />`
      }
      <${More} title="Deduct something, such as an entry fee">
        <div class="fields pairs">
          <${Amount} label="Deduction" ...${form.field("deduction")} />
          <${Field} label="Deducted for" ...${form.field("deduction_for")} />
        </div>
      <//>
      ${
        unsafe &&
        html`
          <${Notice} tone="warning">
            ${
              payable > 0
                ? `Only ${money(payable)} is safe to pay now. Paying more needs a reason.`
                : "Nothing is safe to pay now, so a payment needs a reason."
            }
          <//>
          <${Reason} form=${form} />
        `
      }
    <//>
  `;
}

function Payee({ section, sheet, report }) {
  const form = useForm({ player: "" }, (values) => {
    const chosen = ({ id }) => id === Number(values.player);
    const player = sheet.players.find(chosen) ?? {
      ...report.players.find(chosen),
      payable: 0,
      paid: 0,
    };
    openDialog(Payment, { section, player, sheet });
  });
  return html`
    <${Form} form=${form} action="Go on">
      <${PlayerSelect}
        label="Player"
        required
        players=${report.players}
        ...${form.field("player")}
      />
    <//>
  `;
}

/** For a player who is not on the sheet, since they are sure of nothing yet. */
export const PayAnother = (props) => html`
  <${Modal} title="Pay someone else">
    <${WithReport} section=${props.section}>
      ${(report) => html`<${Payee} report=${report} ...${props} />`}
    <//>
  <//>
`;
