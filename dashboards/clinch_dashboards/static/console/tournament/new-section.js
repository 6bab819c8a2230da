// A section that starts with no file.

import { Field } from "../../shared/controls.js";
import { html } from "../../shared/view.js";
import { FormDialog, Whole, useForm } from "../kit/forms.js";
import { write } from "../kit/service.js";
import { go, sectionLink } from "../routes.js";
import { saveNamed } from "./namesakes.js";

export function EmptySection({ tournament }) {
  // Going to the new section closes the dialog.
  const form = useForm({ name: "", rounds: "" }, (body) =>
    saveNamed({ tournament, name: body.name }, async () => {
      const { id } = await write("POST", `${tournament.api}/sections`, body);
      go(sectionLink({ tournament: tournament.id, id }, "players"));
    }),
  );
  return html`
    <${FormDialog} title="Start an empty section" form=${form} action="Create section">
      <${Field} label="Section name" required ...${form.field("name")} />
      <${Whole} label="Number of rounds" hint="You can set it later." ...${form.field("rounds")} />
    <//>
  `;
}
