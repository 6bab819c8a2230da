// Watched files: the director saves in the pairing program, and the screens follow.

import { Button, Notice } from "../../shared/controls.js";
import { clock } from "../../shared/format.js";
import { html, useState } from "../../shared/view.js";
import { Chooser } from "../computer/chooser.js";
import { useComputer } from "../computer/state.js";
import { Action, Form, Select, useForm } from "../kit/forms.js";
import { closeDialog, openDialog } from "../kit/overlays.js";
import { Panel } from "../kit/parts.js";
import { Loaded, readAgain, useRead, write } from "../kit/service.js";

const Watch = ({ tournament, watch }) => html`
  <li class="stack tight">
    <div class="row spread">
      <span class="path">
        <strong>${watch.path} </strong>
        <span class="soft small">
          ${watch.read_at ? `last read at ${clock(watch.read_at)}` : "not read yet"}
        </span>
      </span>
      <${Action}
        kind="small"
        work=${() => write("DELETE", `${tournament.api}/watches/${watch.id}`)}
      >
        Stop watching
      <//>
    </div>
    ${watch.warning && html`<${Notice} tone="warning">${watch.warning}<//>`}
  </li>
`;

const sectionsOf = (tournament) => [
  ["", "The sections that it matches"],
  ...tournament.sections.map(({ id, name }) => [id, name]),
];

/** For the owner on the computer itself, who may choose any file. It starts `beside` another. */
function ChooseFile({ tournament, beside }) {
  const [section, setSection] = useState("");
  const choose = () =>
    openDialog(Chooser, {
      title: "Choose the file to watch",
      hint: "The one that your pairing program saves or exports. The newest is first.",
      start: beside && `${beside}/..`,
      files: /./,
      async onChoose(path) {
        await write("POST", `${tournament.api}/watches`, { path, section: section || null });
        closeDialog();
      },
    });
  return html`
    ${
      tournament.sections.length > 0 &&
      html`<div class="fields wide">
        <${Select}
          label="It updates"
          options=${sectionsOf(tournament)}
          value=${section}
          onChange=${({ target }) => setSection(target.value)}
        />
      </div>`
    }
    <div class="row"><${Button} icon="folder" onClick=${choose}>Choose the file…<//></div>
  `;
}

function NewWatch({ tournament, files }) {
  const form = useForm({ path: "", section: "" }, (body) =>
    write("POST", `${tournament.api}/watches`, body),
  );
  const paths = [
    ["", files.length > 0 ? "Choose…" : "The folder is empty"],
    ...files.map((path) => [path, path]),
  ];
  return html`
    <${Form} form=${form} action="Watch this file" kind="">
      <div class="fields wide">
        <${Select}
          label="File to watch"
          required
          options=${paths}
          onFocus=${readAgain}
          ...${form.field("path")}
        />
        <${Select}
          label="It updates"
          options=${sectionsOf(tournament)}
          ...${form.field("section")}
        />
      </div>
    <//>
  `;
}

export function Watches({ tournament }) {
  const folder = useRead("/api/watchable");
  const { managed, computer } = useComputer().data ?? {};
  const overview = useRead(`${tournament.api}/overview`, tournament.revision);
  return html`
    <${Panel} title="Follow a file by itself">
      <p class="soft">
        Save in your pairing program, and the screens follow within seconds. A watched file never
        overrules what was entered here.
      </p>
      <ul class="stack plain">
        ${overview.data?.watches.map(
          (watch) => html`<${Watch} key=${watch.id} tournament=${tournament} watch=${watch} />`,
        )}
      </ul>
      ${computer && html`<${ChooseFile} tournament=${tournament} beside=${overview.data?.watches[0]?.path} />`}
      ${managed && !computer && html`<p class="small">The owner chooses the file, on the computer that runs Clinchboard.</p>`}
      <${Loaded} source=${folder}>
        ${({ enabled, files }) =>
          enabled
            ? html`<${NewWatch} tournament=${tournament} files=${files} />`
            : managed === false &&
              html`<p class="small">
                To allow it, name the folder when you start the service:${" "}
                <code>clinchboard serve --watch-folder FOLDER</code>
              </p>`}
      <//>
    <//>
  `;
}
