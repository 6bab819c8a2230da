// Watched files: the director saves in the pairing program, and the screens follow.

import { Notice } from "../../shared/controls.js";
import { clock } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { Action, Form, Select, useForm } from "../kit/forms.js";
import { Panel } from "../kit/parts.js";
import { Loaded, readAgain, useRead, write } from "../kit/service.js";

const Watch = ({ tournament, watch }) => html`
  <li class="stack tight">
    <div class="row spread">
      <span>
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

function NewWatch({ tournament, files }) {
  const form = useForm({ path: "", section: "" }, (body) =>
    write("POST", `${tournament.api}/watches`, body),
  );
  const paths = [
    ["", files.length > 0 ? "Choose…" : "The folder is empty"],
    ...files.map((path) => [path, path]),
  ];
  const sections = [
    ["", "The sections that it matches"],
    ...tournament.sections.map(({ id, name }) => [id, name]),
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
        <${Select} label="It updates" options=${sections} ...${form.field("section")} />
      </div>
    <//>
  `;
}

export function Watches({ tournament }) {
  const folder = useRead("/api/watchable");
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
      <${Loaded} source=${folder}>
        ${({ enabled, files }) =>
          enabled
            ? html`<${NewWatch} tournament=${tournament} files=${files} />`
            : html`<p class="small">
                To allow it, name the folder when you start the service:${" "}
                <code>clinchboard serve --watch-folder FOLDER</code>
              </p>`}
      <//>
    <//>
  `;
}
