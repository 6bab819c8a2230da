// What one winner has been given: payments and trophies, each of which can be voided.

import { Trophy } from "../../shared/awards.js";
import { Button } from "../../shared/controls.js";
import { clock } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { Action, Confirm } from "../kit/forms.js";
import { openDialog } from "../kit/overlays.js";
import { write } from "../kit/service.js";
import { paymentText } from "./words.js";

function handOver({ section, player, version }, trophy) {
  const record = (body) =>
    write("POST", `${section.api}/handovers`, {
      ...body,
      player: player.id,
      trophy: trophy.name,
      version,
    });
  if (trophy.safe) return record();
  return openDialog(Confirm, {
    title: `Hand over ${trophy.name} early?`,
    text: `An open game or a tiebreak could still take it from ${player.name}.`,
    action: "Hand it over",
    withReason: true,
    onConfirm: record,
  });
}

/** A payment or a handover that stands in the books, at `path`. */
function Entry({ path, text, player, entry: { who, at, reason, voided } }) {
  const takeBack = () =>
    openDialog(Confirm, {
      title: "Void this entry?",
      text: `${player.name}: ${text}. It stays in the history, and no longer counts.`,
      action: "Void it",
      withReason: true,
      onConfirm: (body) => write("POST", `${path}/void`, body),
    });
  const by = `${who}, ${clock(at)}${reason ? `: ${reason}` : ""}`;
  if (voided) return html`<p class="small soft"><s>${text}</s> Void: ${voided}</p>`;
  return html`
    <p class="small booked">
      <span>${text} · <span class="soft">${by}</span></span>
      <${Button} kind="quiet small" aria-label="Void: ${text}" onClick=${takeBack}>Void<//>
    </p>
  `;
}

export function Books(account) {
  const { section, player } = account;
  const trophy = (each) =>
    each.handover
      ? html`<${Entry}
          path="${section.api}/handovers/${each.handover.id}"
          text="${each.name} handed over${each.won ? "" : ", but not now theirs"}"
          player=${player}
          entry=${each.handover}
        />`
      : html`<p class="booked small">
          <${Trophy} name=${each.name} />
          <${Action}
            kind="small"
            aria-label="Hand over ${each.name} to ${player.name}"
            work=${() => handOver(account, each)}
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
          player=${player}
          entry=${payment}
        />`,
    )}
    ${player.trophies.map(trophy)}
  `;
}
