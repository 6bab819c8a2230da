// Inviting clerks and other directors, and taking that back.

import { Button, Field, Notice } from "../../shared/controls.js";
import { clock } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { PhonesNotice } from "../computer/phones.js";
import { Copyable } from "../kit/copyable.js";
import { Confirm, Form, Modal, Select, useForm } from "../kit/forms.js";
import { openDialog } from "../kit/overlays.js";
import { Panel } from "../kit/parts.js";
import { Loaded, useRead, write } from "../kit/service.js";
import { Table } from "../kit/table.js";

const ROLES = {
  clerk: "Clerk: results only",
  director: "Director: everything",
};

const Invitation = ({ tournament, name, link, qr }) => html`
  <${Modal} title="Invitation for ${name}">
    ${
      !tournament.reachable &&
      html`<${Notice} tone="warning">
        This link opens only on the computer that runs Clinchboard. For a phone, let phones in, and
        then invite ${name} again.
      <//>`
    }
    <img class="qr" src=${qr} alt="QR code of the invitation" />
    <${Copyable} label="Invitation link" text=${link} />
    <p class="soft small">
      It is shown only this once. Anyone who has it can sign in as ${name}, so keep it from the
      players.
    </p>
  <//>
`;

export function Staff({ tournament }) {
  const path = `${tournament.api}/invitations`;
  const source = useRead(path, tournament.revision);
  const form = useForm({ name: "", role: "clerk" }, async (body) => {
    const invitation = await write("POST", path, body);
    openDialog(Invitation, { ...invitation, tournament, name: body.name });
    form.set({ name: "" });
  });
  const revoke = ({ id, name }) =>
    openDialog(Confirm, {
      title: `Revoke ${name}'s invitation?`,
      text: "They are signed out at once. The results that they entered stay.",
      action: "Revoke",
      onConfirm: () => write("DELETE", `${path}/${id}`),
    });
  const columns = [
    { title: "Name", kind: "name", cell: (each) => each.name },
    { title: "Role", cell: (each) => ROLES[each.role].split(":")[0] },
    { title: "Invited", cell: (each) => clock(each.created_at) },
    {
      title: "Actions",
      kind: "tools",
      cell: (each) => html`<${Button} kind="small" onClick=${() => revoke(each)}>Revoke<//>`,
    },
  ];
  return html`
    <h1>Staff</h1>
    <div class="columns">
      <${Panel} title="Invited">
        <${Loaded} source=${source}>
          ${({ invitations }) =>
            invitations.length > 0
              ? html`<${Table} label="Invited" columns=${columns} rows=${invitations} />`
              : html`<p class="soft">
                  Nobody yet. A clerk scans a QR code, and can then enter results from their own
                  phone.
                </p>`}
        <//>
      <//>
      <${Panel} title="Invite someone">
        ${!tournament.reachable && html`<${PhonesNotice} tournament=${tournament} />`}
        <${Form} form=${form} action="Make an invitation">
          <${Field}
            label="Name"
            hint="The history shows it beside what they do."
            required
            ...${form.field("name")}
          />
          <${Select} label="Role" options=${ROLES} ...${form.field("role")} />
        <//>
      <//>
    </div>
  `;
}
