// A dialog for choosing one of the computer's files or folders.

import { Button, Field } from "../../shared/controls.js";
import { clock } from "../../shared/format.js";
import { Icon } from "../../shared/icons.js";
import { html, useEffect, useState } from "../../shared/view.js";
import { Modal } from "../kit/forms.js";
import { Prompt } from "../kit/parts.js";
import { ask, Failure, useTask } from "../kit/service.js";
import { COMPUTER } from "./state.js";

const list = (path) => ask(`${COMPUTER}/folder`, { path });

const sticksIn = ({ drives }) => drives.filter(({ removable }) => removable);

/** `start`, unless a USB stick is wanted and it is on none that is there. Or else the documents. */
async function firstFolder(start, stick) {
  const folder = await list(start).catch(() => list(null));
  const sticks = stick ? sticksIn(folder) : [];
  if (sticks.length === 0 || sticks.some(({ path }) => folder.path.startsWith(path))) return folder;
  return list(sticks[0].path).catch(() => folder);
}

/** The second half of a double click would land on whatever the first has brought up. */
export const Entry = ({ icon, name, note, onClick }) => html`
  <li>
    <button type="button" class="file-line" onClick=${({ detail }) => detail < 2 && onClick()}>
      <${Icon} name=${icon} />
      <span>${name}</span>
      ${note && html`<span class="soft small">${note}</span>`}
    </button>
  </li>
`;

/**
 * Calls `onChoose(path)` with a file whose name matches `files`, or without that with a folder, by
 * the button named `action`. What it throws is shown here, and the dialog stays.
 */
export function Chooser({ title, hint, start, stick, files, action, onChoose }) {
  const [folder, setFolder] = useState(null);
  const [typed, setTyped] = useState("");
  const { run, busy, problem } = useTask();
  const show = (find) =>
    run(async () => {
      const found = await find();
      setFolder(found);
      setTyped(found.path);
    });
  const open = (path) => show(() => list(path));
  const choose = (path) => run(() => onChoose(path));
  const begin = () => show(() => firstFolder(start, stick));
  useEffect(() => void begin(), []);
  function openTyped(event) {
    event.preventDefault();
    open(typed);
  }
  const shown = (files && folder?.files.filter(({ name }) => files.test(name))) || [];
  const place = ({ name, path, removable }) =>
    html`<${Button} key=${path} kind="small" onClick=${() => open(path)}>
      ${removable ? `USB: ${name}` : name}
    <//>`;
  return html`
    <${Modal} title=${title}>
      <p class="soft">${hint}</p>
      ${
        stick &&
        folder &&
        sticksIn(folder).length === 0 &&
        html`<${Prompt}
          tone="info"
          actions=${html`<${Button} kind="small" onClick=${begin}>Look again<//>`}
        >
          No USB stick was found. Plug one in, or choose a folder.
        <//>`
      }
      <div class="row">${folder && [...folder.places, ...folder.drives].map(place)}</div>
      <form class="copyable" onSubmit=${openTyped}>
        <${Field}
          label="Folder"
          value=${typed}
          spellcheck=${false}
          onInput=${({ target }) => setTyped(target.value)}
        />
        <${Button} type="submit">Open<//>
      </form>
      <ul key=${folder?.path} class="file-list plain" aria-label="In this folder" aria-busy=${busy}>
        ${
          folder?.parent &&
          html`<${Entry} icon="up" name="Up one folder" onClick=${() => open(folder.parent)} />`
        }
        ${folder?.folders.map(
          ({ name, path }) =>
            html`<${Entry} key=${path} icon="folder" name=${name} onClick=${() => open(path)} />`,
        )}
        ${shown.map(
          ({ name, path, saved_at }) =>
            html`<${Entry}
              key=${path}
              icon="file"
              name=${name}
              note=${clock(saved_at)}
              onClick=${() => choose(path)}
            />`,
        )}
      </ul>
      ${folder?.more && html`<p class="soft small">This folder holds more than can be listed.</p>`}
      <${Failure} problem=${problem} />
      ${
        action &&
        html`<div class="row">
          <${Button} kind="primary" busy=${busy} disabled=${!folder} onClick=${() => choose(typed)}>
            ${action}
          <//>
        </div>`
      }
    <//>
  `;
}
