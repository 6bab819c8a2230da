// Which column is which, where a table's headings are not recognised. The service remembers it.

import { html } from "../../shared/view.js";
import { FormDialog, Select, useDialogForm } from "../kit/forms.js";
import { openDialog } from "../kit/overlays.js";
import { ask, write } from "../kit/service.js";
import { upload } from "./comparing.js";

const KINDS = {
  other: "Something else",
  name: "Name",
  first_name: "First name",
  last_name: "Last name",
  rating: "Rating",
  total: "Score",
  number: "Player's number",
  member_id: "Federation id",
  born: "Date of birth",
  age: "Age",
  grade: "School grade",
  sex: "Sex",
  section: "Section",
  board: "Board",
  white: "White",
  black: "Black",
  result: "Result",
};
const NAMING = ["name", "last_name", "white"];

export const columnsOf = async (tournament, files) =>
  (await ask(`${tournament.api}/imports/columns`, upload(files))).columns;

/** Whether a table was found, but not its players' names. */
export const lacksNames = (columns) =>
  columns.length > 0 && !columns.some(({ kind }) => NAMING.includes(kind));

function Columns({ tournament, columns, onSaved }) {
  const open = columns.filter(({ recognised }) => !recognised);
  const known = columns.filter(({ recognised }) => recognised).map(({ heading }) => heading);
  const form = useDialogForm({ ...open.map(({ kind }) => kind) }, async (kinds) => {
    const changed = open
      .map(({ heading }, index) => [heading, kinds[index]])
      .filter(([, kind], index) => kind !== open[index].kind);
    await write("PUT", `${tournament.api}/headings`, { headings: Object.fromEntries(changed) });
    await onSaved();
  });
  return html`
    <${FormDialog} title="Which column is which?" form=${form} action="Read the file" wide>
      <p class="soft">
        Your answers are remembered for later files with these headings. Columns of results round by
        round are found by themselves. ${known.length > 0 && `Recognised: ${known.join(", ")}.`}
      </p>
      <div class="fields wide">
        ${open.map(
          ({ heading, examples }, index) =>
            html`<${Select}
              key=${heading}
              label=${heading}
              hint=${examples.join(" · ")}
              options=${KINDS}
              ...${form.field(index)}
            />`,
        )}
      </div>
    <//>
  `;
}

export const askColumns = (tournament, columns, onSaved) =>
  openDialog(Columns, { tournament, columns, onSaved });
