// Bringing in the pairing program's files, for new sections and for those already live.

import { Button, Field, Progress } from "../../shared/controls.js";
import { Icon } from "../../shared/icons.js";
import { classes, html, useState } from "../../shared/view.js";
import { Action, Form, useForm } from "../kit/forms.js";
import { openDialog } from "../kit/overlays.js";
import { Panel } from "../kit/parts.js";
import { Failure, useTask } from "../kit/service.js";
import { EmptySection } from "../tournament/new-section.js";
import { askColumns, columnsOf, lacksNames } from "./columns.js";
import { compare } from "./comparing.js";
import { Difference } from "./difference.js";
import { Watches } from "./watches.js";

function DropZone({ onFiles }) {
  const [over, setOver] = useState(false);
  function chosen({ target }) {
    setOver(false);
    if (target.files.length > 0) onFiles([...target.files]);
  }
  // The input covers the whole zone, so the browser itself takes the files that are dropped.
  return html`
    <label class=${classes("drop-zone", over && "over")}>
      <${Icon} name="upload" />
      <strong>Drop files here, or choose them</strong>
      <span class="soft small">
        FIDE TRF, SwissSys, WinTD, Swiss-Manager, chess-results, Vega, US Chess reports, PGN
        results, or any sheet of names, ratings and scores
      </span>
      <input
        type="file"
        multiple
        onChange=${chosen}
        onClick=${({ target }) => (target.value = "")}
        onDragEnter=${() => setOver(true)}
        onDragLeave=${() => setOver(false)}
      />
    </label>
  `;
}

export function Importer({ tournament }) {
  const [read, setRead] = useState(null);
  const reading = useTask();
  const [sayColumns, setSayColumns] = useState(null);
  async function show(files) {
    const { sections, tournament: event } = await compare(tournament, files);
    reading.forget();
    setSayColumns(null);
    setRead({ key: Symbol(), files, sections, event, onAgain: () => show(files) });
  }
  async function preview(files) {
    setSayColumns(null);
    try {
      await show(files);
    } catch (problem) {
      const columns = problem.passing ? [] : await columnsOf(tournament, files).catch(() => []);
      const say = async () =>
        askColumns(tournament, await columnsOf(tournament, files), () => show(files));
      if (columns.some(({ recognised }) => !recognised)) setSayColumns(() => say);
      if (lacksNames(columns)) askColumns(tournament, columns, () => show(files));
      throw problem;
    }
  }
  // The pairing program may save over a file while its difference is being looked at.
  const copyOf = async (file) => new File([await file.arrayBuffer()], file.name);
  const choose = (files) => reading.run(async () => preview(await Promise.all(files.map(copyOf))));
  // Untrimmed, since a crosstable's columns are told by their position.
  const pasting = useForm({ text: "" }, () =>
    preview([new File([pasting.values.text], "Pasted text")]),
  );

  if (read)
    return html`<${Difference}
      tournament=${tournament}
      ...${read}
      onCancel=${() => setRead(null)}
    />`;
  return html`
    <div class="columns even">
      <${Panel} title="From a file">
        <${DropZone} onFiles=${choose} />
        ${reading.busy && html`<${Progress} label="Reading…" />`}
        <${Failure} problem=${reading.problem} />
        <p class="soft small">
          A newer file for a live section updates it. You see the difference before anything
          changes.
        </p>
      <//>
      <${Panel} title="Or paste">
        <${Form}
          form=${pasting}
          action="Read the text"
          kind=""
          others=${html`<${Button}
            kind="quiet"
            icon="plus"
            onClick=${() => openDialog(EmptySection, { tournament })}
          >
            Start an empty section
          <//>`}
        >
          <${Field}
            as="textarea"
            class="plain-text"
            rows="8"
            wrap="off"
            required
            label="Crosstable, standings or pairings"
            ...${pasting.field("text")}
          />
        <//>
      <//>
    </div>
    ${sayColumns && html`<p><${Action} work=${sayColumns}>Say which column is which<//></p>`}
    <${Watches} tournament=${tournament} />
  `;
}

export const ImportPage = ({ tournament }) => html`
  <h1>Import</h1>
  <${Importer} tournament=${tournament} />
`;
