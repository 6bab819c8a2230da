// What one winner has been given and has given back: entries, each of which can be voided.

import { Trophy, trophyName } from "../../shared/awards.js";
import { Button } from "../../shared/controls.js";
import { clock, namesOf } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { Action, Confirm, FormDialog, Reason, Select, useDialogForm } from "../kit/forms.js";
import { openDialog, toast } from "../kit/overlays.js";
import { Tag } from "../kit/parts.js";
import { write } from "../kit/service.js";
import { Refund } from "./payment.js";
import { entriesOf, holdersOf, some, whereabouts } from "./words.js";

const ANOTHER = "another";

async function record({ section, player, sheet }, trophy, more) {
  const body = { ...more, player: player.id, trophy: trophy.name, version: sheet.version };
  return (await write("POST", `${section.api}/handovers`, body)).warnings;
}

/** Another desk may have handed the trophy over a moment ago, so that nothing was asked here. */
const warn = (warnings) => warnings && toast(warnings.join(" "), "danger");

const earlyText = ({ name }) => `An open game or a tiebreak could still take it from ${name}.`;

function SecondHandover({ account, trophy, holders }) {
  const form = useDialogForm({ from: "", reason: "" }, ({ from, reason }) =>
    record(account, trophy, { takes_back: from === ANOTHER ? null : Number(from), reason }),
  );
  const options = [
    ["", "Choose…"],
    ...holders.map(({ handover, name }) => [handover, `${name} has given it back`]),
    [ANOTHER, "No: this is another one"],
  ];
  return html`
    <${FormDialog} title="Hand over ${trophy.name} again?" form=${form} action="Hand it over">
      <p>
        ${trophy.name} was already handed to ${namesOf(holders)}.${" "}
        ${!trophy.safe && earlyText(account.player)}
      </p>
      <${Select} label="Has it come back?" required options=${options} ...${form.field("from")} />
      ${(!trophy.safe || form.values.from === ANOTHER) && html`<${Reason} form=${form} />`}
    <//>
  `;
}

function handOver(account, trophy) {
  const holders = holdersOf(account.sheet, account.player, trophy.name);
  if (holders.length > 0) return openDialog(SecondHandover, { account, trophy, holders });
  if (trophy.safe) return record(account, trophy).then(warn);
  return openDialog(Confirm, {
    title: `Hand over ${trophy.name} early?`,
    text: earlyText(account.player),
    action: "Hand it over",
    withReason: true,
    onConfirm: (body) => record(account, trophy, body).then(warn),
  });
}

/** A payment, a refund or a handover that stands in the books, at `path`. */
function Entry({ path, text, player, entry: { who, at, reason, voided, unsafe } }) {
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
      <span>
        ${text} · <span class="soft">${by}</span>${" "}
        ${unsafe && html`<${Tag} tone="danger">${reason ? "Not safe" : "No longer safe"}<//>`}
      </span>
      <${Button} kind="quiet small" aria-label="Void: ${text}" onClick=${takeBack}>Void<//>
    </p>
  `;
}

export function Books(account) {
  const { section, player, sheet } = account;
  const trophy = (each) =>
    each.handover
      ? html`<${Entry}
          path="${section.api}/handovers/${each.handover.id}"
          text="${trophyName(each.name, each.on_tiebreak)} ${whereabouts(sheet, player, each)}"
          player=${player}
          entry=${each.handover}
        />`
      : html`<p class="booked small">
          <span
            ><${Trophy} name=${each.name} onTiebreak=${each.on_tiebreak} />
            ${whereabouts(sheet, player, each)}</span
          >
          <${Action}
            kind="small"
            aria-label="Hand over ${each.name} to ${player.name}"
            work=${() => handOver(account, each)}
          >
            Hand over
          <//>
        </p>`;
  return html`
    ${entriesOf(player).map(
      (entry) =>
        html`<${Entry}
          key=${entry.id}
          path="${section.api}/${entry.path}/${entry.id}"
          text=${entry.text}
          player=${player}
          entry=${entry}
        />`,
    )}
    ${
      some(player.at_risk) &&
      html`<p class="booked">
        <${Button}
          kind="small"
          aria-label="Record a refund from ${player.name}"
          onClick=${() => openDialog(Refund, account)}
        >
          Record a refund…
        <//>
      </p>`
    }
    ${player.trophies.map(trophy)}
  `;
}
