// Prize set-ups kept for another section or another tournament.

import { Button, Field } from "../../shared/controls.js";
import { clock, listed } from "../../shared/format.js";
import { html, useState } from "../../shared/view.js";
import { Action, Form, IconButton, Modal, useDialogForm } from "../kit/forms.js";
import { closeDialog, toast } from "../kit/overlays.js";
import { More } from "../kit/parts.js";
import { Loaded, ask, useRead, useTask, write } from "../kit/service.js";

function Keep({ setup, names }) {
  const form = useDialogForm({ name: "" }, async ({ name }) => {
    await write("POST", "/api/setups", { name, setup });
    toast(`Kept as “${name}”.`);
  });
  const replaces = names.includes(form.values.name.trim());
  return html`
    <${Form} form=${form} action=${replaces ? "Replace it" : "Keep it"}>
      <${Field} label="Keep this set-up under the name" required ...${form.field("name")} />
    <//>
  `;
}

function Kept({ kept: { id, name, saved_at, setup }, onUse }) {
  const names = (setup.prizes ?? []).map((list) => list.name);
  const [asking, setAsking] = useState(false);
  const remove = () => write("DELETE", `/api/setups/${id}`);
  function load() {
    onUse(setup);
    closeDialog();
  }
  // Asked in its own row: a second dialog would take the place of the list.
  if (asking)
    return html`
      <li>
        <div role="alert">
          <strong>Delete ${name}?</strong>
          <p class="soft small">This cannot be undone.</p>
        </div>
        <${Action} kind="danger small" work=${remove}>Delete<//>
        <${Button} kind="small" onClick=${() => setAsking(false)}>Cancel<//>
      </li>
    `;
  return html`
    <li>
      <div>
        <strong>${name}</strong>
        <p class="soft small">${`${listed(names, 5)} · ${clock(saved_at)}`}</p>
      </div>
      <${Button} kind="small" aria-label="Load ${name}" onClick=${load}>Load<//>
      <${IconButton} icon="remove" label="Delete ${name}" onClick=${() => setAsking(true)} />
    </li>
  `;
}

function FromFile({ section, onUse }) {
  const { run, problem } = useTask();
  const chosen = ({ target }) =>
    run(async () => {
      const [file] = target.files;
      target.value = "";
      const { prizes, rules } = (await new Response(file).json().catch(() => null)) ?? {};
      if (!prizes) throw new Error(`${file.name} is not a prize set-up in JSON.`);
      // The service names any fault, before the editor takes the file for a set-up.
      await ask(`${section.api}/prizes/preview`, { prizes, rules });
      onUse({ prizes, rules });
      closeDialog();
    });
  return html`
    <${More} title="Load a file">
      <${Field}
        label="A set-up or a section, exported as JSON"
        type="file"
        error=${problem?.message}
        onChange=${chosen}
      />
    <//>
  `;
}

/** Offers to keep `setup`, if there is one, and to load a kept one into `onUse`. */
export const Library = ({ section, setup, onUse }) => html`
  <${Modal} title="Saved set-ups">
    <${Loaded} source=${useRead("/api/setups")}>
      ${({ setups }) => html`
        ${
          setups.length === 0 &&
          html`<p class="soft">None yet. A saved set-up can be loaded into any other section.</p>`
        }
        <ul class="lines plain">
          ${setups.map((kept) => html`<${Kept} key=${kept.id} kept=${kept} onUse=${onUse} />`)}
        </ul>
        ${setup && html`<${Keep} setup=${setup} names=${setups.map(({ name }) => name)} />`}
      `}
    <//>
    <${FromFile} section=${section} onUse=${onUse} />
  <//>
`;
