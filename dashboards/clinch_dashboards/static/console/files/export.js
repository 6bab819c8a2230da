// Reports out: as a file, on paper or on the clipboard.

import { Button, Check } from "../../shared/controls.js";
import { html, useEffect, useRef, useState } from "../../shared/view.js";
import { Copyable } from "../kit/copyable.js";
import { Modal, Select, bindings } from "../kit/forms.js";
import { openDialog } from "../kit/overlays.js";
import { More } from "../kit/parts.js";
import { Failure, Loaded, useRead } from "../kit/service.js";

const KINDS = {
  prizes: "Prize report",
  pending: "Pending prizes",
  standings: "Standings",
  setup: "Prize set-up",
};
const FORMATS = {
  xlsx: "Excel workbook",
  csv: "CSV",
  text: "Plain text",
  html: "Web page",
  json: "JSON",
};
const VIEWS = {
  director: "Directors: with private details",
  public: "The public: as on the spectator page",
};

const fetchText = (path) =>
  fetch(path)
    .then(async (answer) =>
      answer.ok
        ? { text: await answer.text() }
        : { problem: new Error((await answer.json()).detail) },
    )
    .catch(() => ({
      problem: new Error("The report could not be fetched. Check the connection."),
    }));

/** One request at a time: the service queues a person's reports, and refuses a long wait. */
function useText(path, stamp) {
  const [held, setHeld] = useState({});
  const queue = useRef(Promise.resolve());
  useEffect(() => {
    let wanted = true;
    queue.current = queue.current.then(async () => {
      const outcome = wanted && (await fetchText(path));
      if (wanted) setHeld({ path, ...outcome });
    });
    return () => (wanted = false);
  }, [path, stamp]);
  return held.path === path ? held : {};
}

export function printPage(path) {
  const page = open(path);
  page?.addEventListener("load", () => page.print());
}

function Columns({ offered, kind, chosen, onChange }) {
  const usual = offered.filter((column) => column.usual.includes(kind));
  const keys = chosen ?? usual.map(({ key }) => key);
  const toggle = (toggled) =>
    onChange(
      offered.map(({ key }) => key).filter((key) => keys.includes(key) !== (key === toggled)),
    );
  return html`
    <${More} title="Columns">
      <div class="fields">
        ${offered.map(
          ({ key, title }) =>
            html`<${Check}
              key=${key}
              label=${title}
              checked=${keys.includes(key)}
              onChange=${() => toggle(key)}
            />`,
        )}
      </div>
      <p class="soft small">A column with nothing in it is left out.</p>
    <//>
  `;
}

/** `sources` are what can be reported on, each a tournament, a section or a contest. */
function Exporter({ sources, kind: firstKind = "prizes" }) {
  const options = useRead("/api/export-options");
  const [values, setValues] = useState({
    api: sources[0].api,
    kind: firstKind,
    format: "xlsx",
    view: "director",
    with_prizes: true,
  });
  const { field, check, set } = bindings(values, (changes) => setValues({ ...values, ...changes }));
  const { api, kind, view, with_prizes } = values;
  const columns = values[kind];
  const link = (query) =>
    `${api}/export?${new URLSearchParams({
      kind,
      with_prizes,
      ...(columns && { columns }),
      ...(view === "public" && kind !== "setup" && { view }),
      ...query,
    })}`;
  const { text, problem } = useText(link({ format: "text" }), sources[0].stamp);

  return html`
    <div class="fields wide">
      <${Select} label="Report" options=${KINDS} ...${field("kind")} />
      <${Select}
        label="Of"
        options=${sources.map((each) => [each.api, each.sections ? "All sections" : each.name])}
        ...${field("api")}
      />
      ${kind !== "setup" && html`<${Select} label="For" options=${VIEWS} ...${field("view")} />`}
    </div>
    ${kind === "standings" && html`<${Check} label="With prizes" ...${check("with_prizes")} />`}
    <${Loaded} source=${options}>
      ${({ columns: offered }) =>
        kind !== "setup" &&
        html`<${Columns}
          offered=${offered}
          kind=${kind}
          chosen=${columns}
          onChange=${(chosen) => set({ [kind]: chosen })}
        />`}
    <//>
    <div class="row bottom">
      <${Select} label="Format" options=${FORMATS} ...${field("format")} />
      <${Button}
        kind="primary"
        icon="download"
        download
        href=${link({ format: values.format, download: true })}
      >
        Download
      <//>
      <${Button} icon="print" onClick=${() => printPage(link({ format: "html" }))}>Print or PDF<//>
    </div>
    <${Failure} problem=${problem} />
    <${Copyable}
      as="textarea"
      class="plain-text"
      label="As text"
      rows="12"
      wrap="off"
      placeholder="Preparing…"
      text=${text ?? ""}
    />
  `;
}

const ExportDialog = (props) =>
  html`<${Modal} title="Print or export" wide><${Exporter} ...${props} /><//>`;

export const ExportButton = ({ section, report, ...rest }) => html`
  <${Button}
    kind="small"
    icon="print"
    onClick=${() => openDialog(ExportDialog, { kind: report, sources: [section, section.whole] })}
    ...${rest}
  >
    Print or export
  <//>
`;

export const ExportPage = ({ tournament }) => html`
  <h1>Print or export</h1>
  <div class="card stack"><${Exporter} sources=${[tournament, ...tournament.all]} /></div>
`;
