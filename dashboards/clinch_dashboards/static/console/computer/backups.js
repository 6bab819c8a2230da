// Backing up to a USB stick, and restoring.

import { Button, Check, Notice } from "../../shared/controls.js";
import { clock } from "../../shared/format.js";
import { html, useState } from "../../shared/view.js";
import { FormDialog, Modal, leaveDialog, useDialogForm } from "../kit/forms.js";
import { closeDialog, openDialog, toast } from "../kit/overlays.js";
import { Panel } from "../kit/parts.js";
import { Loaded, useRead, write } from "../kit/service.js";
import { away } from "./away.js";
import { Chooser, Entry } from "./chooser.js";
import { COMPUTER } from "./state.js";

const KINDS = { automatic: "Automatic backup", replaced: "As it was before a restore" };

const backUp = (computer) =>
  openDialog(Chooser, {
    title: "Back up to a USB stick",
    hint: "The backup is one file with every tournament, contacts and payments included.",
    start: computer.backup_folder,
    stick: true,
    action: "Back up here",
    async onChoose(folder) {
      const { file } = await write("POST", `${COMPUTER}/backups`, { folder });
      closeDialog();
      toast(`Backed up and checked: ${file}`);
    },
  });

function ConfirmRestore({ file, name }) {
  const [damaged, setDamaged] = useState(false);
  const form = useDialogForm({ despite_damage: false }, async (body) => {
    try {
      const { id } = await write("POST", `${COMPUTER}/restore`, { file, ...body });
      away.set({ restore: id });
    } catch (problem) {
      if (problem.body?.code === "damaged") setDamaged(true);
      throw problem;
    }
  });
  return html`
    <${FormDialog}
      title="Restore this backup?"
      form=${form}
      action="Restore"
      kind="danger"
      others=${leaveDialog()}
    >
      <p class="path"><strong>${name}</strong></p>
      <p>
        Every tournament goes back to how it is in this backup, with its results and payments. What
        is here now is kept, and you can restore that to undo it. The screens pause for a few
        seconds.
      </p>
      ${damaged && html`<${Check} label="Restore the rest of it anyway" ...${form.check("despite_damage")} />`}
    <//>
  `;
}

function ChooseBackup({ computer }) {
  const source = useRead(`${COMPUTER}/backups`);
  const elsewhere = () =>
    openDialog(Chooser, {
      title: "Restore from a USB stick",
      hint: "Choose the backup. The newest is first.",
      start: computer.backup_folder,
      stick: true,
      files: /\.db$/i,
      onChoose: (file) => openDialog(ConfirmRestore, { file, name: file }),
    });
  function entry({ path, kind, made_at }) {
    const name = `${KINDS[kind]}, ${clock(made_at)}`;
    const chosen = () => openDialog(ConfirmRestore, { file: path, name });
    const icon = kind === "replaced" ? "undo" : "clock";
    return html`<${Entry} key=${path} icon=${icon} name=${name} onClick=${chosen} />`;
  }
  return html`
    <${Modal} title="Restore a backup">
      <${Loaded} source=${source}>
        ${({ backups }) =>
          backups.length > 0
            ? html`<ul class="file-list plain" aria-label="On this computer">
                ${backups.map(entry)}
              </ul>`
            : html`<p class="soft">There is no backup on this computer yet.</p>`}
      <//>
      <div class="row"><${Button} onClick=${elsewhere}>From a USB stick or folder…<//></div>
    <//>
  `;
}

export const Backups = ({ computer }) => html`
  <${Panel} title="Backups">
    ${computer.loss && html`<${Notice} tone="warning">${computer.loss}<//>`}
    <p class="soft">
      Clinchboard backs itself up on this computer every few minutes. A copy on a USB stick also
      outlasts the computer.
    </p>
    ${
      computer.backed_up_at &&
      html`<p class="path small">
        Last copied at ${clock(computer.backed_up_at)}, to ${computer.backup_folder}
      </p>`
    }
    <div class="row">
      <${Button} icon="download" onClick=${() => backUp(computer)}>Back up to a USB stick…<//>
      <${Button} kind="quiet" onClick=${() => openDialog(ChooseBackup, { computer })}>Restore…<//>
    </div>
  <//>
`;
