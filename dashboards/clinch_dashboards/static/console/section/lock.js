// Locking the awards after a review, and unlocking them with a reason.

import { Button, Notice } from "../../shared/controls.js";
import { count, listed, money } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { AwardsTable, CHECK_AWARDS } from "../awards/table.js";
import { Confirm, Form, Modal, Reason, leaveDialog, useDialogForm } from "../kit/forms.js";
import { openDialog } from "../kit/overlays.js";
import { More } from "../kit/parts.js";
import { Loaded, useRead, write } from "../kit/service.js";
import { Overpaid } from "../payouts/overpaid.js";

const award = ({ cash, trophies }) =>
  listed(
    [cash === null ? "undecided" : Number(cash) > 0 && money(cash), ...trophies].filter(Boolean),
  ) || "nothing";

export const ChangedAwards = ({ changes, relocked, folded }) => html`
  <${Notice} tone=${relocked ? "info" : "warning"}>
    <${More}
      title=${
        relocked
          ? `${count(changes.length, "award")} changed between the last two locks`
          : `${count(changes.length, "award has", "awards have")} changed since the lock`
      }
      open=${!folded}
    >
      <ul class="bullets flowing">
        ${changes.map(
          ({ player, name, before, after }) =>
            html`<li key=${player}>${name}: was ${award(before)}, now ${award(after)}</li>`,
        )}
      </ul>
    <//>
  <//>
`;

/** With `byTiebreak`, the report is that of a playoff that is never played. */
function Review({ section, report, byTiebreak }) {
  const review = useRead(`${section.api}/review`).data;
  const form = useDialogForm({ reason: "" }, ({ reason }) =>
    write("POST", `${section.api}/lock`, { version: report.version, reason }),
  );
  const obstacle = review?.obstacle?.code === "playoff" && byTiebreak ? null : review?.obstacle;
  function notice({ code, text }) {
    const dismissed = review?.notes.some((note) => note.text === text && note.dismissed);
    return html`<${Notice} key=${text} tone=${code === "ruling" || dismissed ? "info" : "warning"}>
      ${dismissed && "Dismissed: "}${text}
    <//>`;
  }
  return html`
    <${Form}
      form=${form}
      action="Lock the awards"
      disabled=${!review || Boolean(obstacle)}
      others=${leaveDialog("Not yet")}
    >
      ${obstacle && html`<${Notice} tone="danger">${obstacle.text}<//>`}
      ${review?.changes?.length > 0 && html`<${ChangedAwards} changes=${review.changes} />`}
      <${Overpaid} players=${review?.overpaid ?? []} />
      <div class="alerts stack tight">${report.messages.map(notice)}</div>
      ${byTiebreak && html`<${Reason} form=${form} label="Why is there no playoff?" />`}
      <${AwardsTable} report=${report} />
      <p>
        ${CHECK_AWARDS} Once locked, every screen says FINAL AWARDS, and nothing changes until you
        unlock.
      </p>
    <//>
  `;
}

function LockDialog({ section }) {
  const byTiebreak = section.state === "playoff";
  return html`
    <${Modal} title="Review the awards of ${section.name}" wide>
      <${Loaded} source=${useRead(`${section.api}/${byTiebreak ? "by-tiebreak" : "report"}`)}>
        ${(report) => html`<${Review} section=${section} report=${report} byTiebreak=${byTiebreak} />`}
      <//>
    <//>
  `;
}

const unlock = (section) =>
  openDialog(Confirm, {
    title: `Unlock ${section.name}?`,
    text: "The screens go back to PARTIAL RESULTS. Payments stay, and changes are listed.",
    action: "Unlock",
    withReason: true,
    onConfirm: (body) => write("POST", `${section.api}/unlock`, body),
  });

export function LockButton({ section }) {
  if (section.locked)
    return html`<${Button} kind="small no-print" onClick=${() => unlock(section)}>Unlock…<//>`;
  const review = () => openDialog(LockDialog, { section });
  if (section.state === "playoff")
    return html`<${Button} kind="quiet small no-print" onClick=${review}
      >Lock without the playoff…<//
    >`;
  return (
    section.state === "awaiting_lock" &&
    html`<${Button} kind="primary small no-print" icon="lock" onClick=${review}>Review and lock<//>`
  );
}
