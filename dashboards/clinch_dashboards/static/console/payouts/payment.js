// Recording a payment or a refund.

import { Button, Field, Notice } from "../../shared/controls.js";
import { capitalised, money, toType } from "../../shared/format.js";
import { entrant } from "../../shared/report.js";
import { Shares } from "../../shared/teams.js";
import { html } from "../../shared/view.js";
import { useTeamLines } from "../contests/reading.js";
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
import { Figures, More, Prompt } from "../kit/parts.js";
import { write } from "../kit/service.js";
import { PlayerSelect } from "../players/choosing.js";
import { WithReport } from "../section/reading.js";
import { accountOf, useCurrent } from "./reading.js";
import { METHODS, awardOf, entriesOf, overpayment, some } from "./words.js";

/** What has happened to a player's account between two sheets, in sentences. */
function news(then, now) {
  const known = new Map(entriesOf(then).map(({ id, voided }) => [id, voided]));
  const told = entriesOf(now)
    .filter(({ id, voided }) => known.get(id) !== voided)
    .map(({ who, text, voided }) => (voided ? `Voided: ${text}.` : `${who} recorded: ${text}.`));
  if (awardOf(then) !== awardOf(now)) told.push(`The award is now ${awardOf(now)}.`);
  else if (told.length === 0 && Number(then.payable) !== Number(now.payable))
    told.push(`What is safe to pay is now ${money(now.payable)}.`);
  return told;
}

/**
 * `[current props, notice]` for a dialog that opened with `props`. Once the account has changed
 * there is a notice, and the dialog must start again: what is typed never shifts by itself. A write
 * that got no answer may be that very change, and stays as it is so that it can be sent again.
 */
function useChanges(dialog, props, form) {
  const current = useCurrent(props);
  const told = form.busy || form.problem?.passing ? [] : news(props.player, current.player);
  const again = () => openDialog(dialog, current);
  return [
    current,
    told.length > 0 &&
      html`<${Prompt}
        tone="danger"
        actions=${html`<${Button} kind="small" onClick=${again}>Start again<//>`}
      >
        <strong>Since you opened this: </strong>${told.join(" ")}
      <//>`,
  ];
}

const Cheque = ({ form, last }) =>
  form.values.method === "cheque" &&
  html`<${Field}
    label="Cheque number"
    hint=${last && `The last was ${last}.`}
    ...${form.field("cheque")}
  />`;

/** The request is refused if the account has changed in a way that matters since `sheet`. */
const record = (path, { section, player, sheet }, values) =>
  write("POST", `${section.api}/${path}`, {
    ...values,
    cheque: values.method === "cheque" ? values.cheque : null,
    player: player.id,
    version: sheet.version,
  });

export function Payment(props) {
  const { section, player, sheet } = props;
  // A desk pays one winner after another the same way, and out of one cheque book.
  const made = sheet.players.flatMap((each) => each.payments);
  made.sort((one, other) => one.id - other.id);
  const lastCheque = made.findLast((payment) => payment.cheque)?.cheque;
  const payable = Number(player.payable);
  const blank = {
    amount: payable > 0 ? toType(player.payable) : "",
    method: made.at(-1)?.method ?? "cash",
    cheque: "",
    deduction: "",
    deduction_for: "",
    reason: "",
  };
  const form = useDialogForm(blank, async (values) => {
    await record("payments", props, { ...values, deduction: values.deduction ?? "0" });
    toast(`The payment to ${player.name} is recorded.`);
  });
  const [{ player: now, sheet: current }, changed] = useChanges(Payment, props, form);
  const { amount, deduction } = form.values;
  const unsafe = payable === 0 || Number(amount) > payable || form.problem?.body?.code === "unsafe";
  const teams = useTeamLines(section);
  const net = amount - deduction;
  const doubts = current.doubts.filter(({ players = [] }) => players.includes(player.id));
  return html`
    <${FormDialog}
      title="Pay ${player.name}"
      form=${form}
      action="Record the payment"
      disabled=${Boolean(changed)}
    >
      <p class="soft small">${[section.name, now.summary].filter(Boolean).join(": ")}</p>
      <${Shares} line=${teams.get(player.id)} />
      ${changed}
      ${doubts.map(({ text }) => html`<${Notice} key=${text} tone="warning">${text}<//>`)}
      <${Figures}
        figures=${[
          ["Safe to pay now", money(now.payable)],
          ["Paid so far", money(now.paid)],
          net > 0 && !changed && ["To hand over", money(net.toFixed(2))],
        ]}
      />
      <div class="fields pairs">
        <${Amount} label="Amount" required hint="It may be a part." ...${form.field("amount")} />
        <${Select} label="Method" options=${METHODS} ...${form.field("method")} />
      </div>
      <${Cheque} form=${form} last=${lastCheque} />
      <${More} title="Deduct something, such as an entry fee">
        <div class="fields pairs">
          <${Amount} label="Deduction" ...${form.field("deduction")} />
          <${Field} label="Deducted for" ...${form.field("deduction_for")} />
        </div>
      <//>
      ${
        unsafe &&
        !changed &&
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

export function Refund(props) {
  const { player } = props;
  const amount = some(player.overpaid) ? player.overpaid : "";
  const form = useDialogForm({ amount, method: "cash", cheque: "", reason: "" }, async (values) => {
    await record("refunds", props, values);
    toast(`The refund from ${player.name} is recorded.`);
  });
  const [{ player: now }, changed] = useChanges(Refund, props, form);
  const excess = overpayment(now);
  return html`
    <${FormDialog}
      title="Refund from ${player.name}"
      form=${form}
      action="Record the refund"
      disabled=${Boolean(changed)}
    >
      ${changed}
      <p>Paid so far: ${money(now.paid)}. ${excess && `${capitalised(excess)}.`}</p>
      <div class="fields pairs">
        <${Amount} label="Amount given back" required ...${form.field("amount")} />
        <${Select} label="Method" options=${METHODS} ...${form.field("method")} />
      </div>
      <${Cheque} form=${form} />
      <${Reason} form=${form} required=${false} hint="If you like. It is kept in the history." />
    <//>
  `;
}

function Payee({ section, sheet, report }) {
  const form = useForm({ player: "" }, (values) => {
    const chosen = report.players.find(({ id }) => id === Number(values.player));
    const player = accountOf(sheet, chosen);
    openDialog(Payment, { section, player, sheet });
  });
  return html`
    <${Form} form=${form} action="Go on">
      <${PlayerSelect}
        label=${capitalised(entrant(report))}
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
