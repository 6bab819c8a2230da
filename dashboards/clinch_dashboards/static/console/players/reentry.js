// Re-entries: saying that two rows are one person who entered again, or that they are two people.

import { html } from "../../shared/view.js";
import { Action, Amount, FormDialog, Select, leaveDialog, useDialogForm } from "../kit/forms.js";
import { write } from "../kit/service.js";
import { playerLabel } from "./choosing.js";

const change = (section, id, fields) => write("PATCH", `${section.api}/players/${id}`, fields);

const link = (section, left, live) => change(section, left, { replaced_by: live, separate: false });

/** Without `separate`, the same name and id would join the rows again. */
export const keepApart = (section, left) =>
  change(section, left, { replaced_by: null, separate: true });

/** For two rows that have been taken for one person's. */
export const reentryAnswers = (section, [left, live]) => [
  html`<${Action} kind="small" work=${() => link(section, left, live)}>The same person<//>`,
  html`<${Action} kind="small" work=${() => keepApart(section, left)}>Different people<//>`,
];

export const EntryWeight = (field) =>
  html`<${Amount}
    label="Counts as entries"
    placeholder="1"
    hint="For based-on prizes: 0.5 for half an entry."
    ...${field}
  />`;

export function LinkRows({ section, players, onDone }) {
  const form = useDialogForm({ live: "", entry_weight: "" }, async (values) => {
    const [live, left] = players[0].id === Number(values.live) ? players : [...players].reverse();
    const fields = {
      ...(values.entry_weight && { entry_weight: values.entry_weight }),
      ...(live.replaced_by === left.id && { replaced_by: left.replaced_by ?? null }),
    };
    await change(section, live.id, fields);
    await link(section, left.id, live.id);
    onDone();
  });
  return html`
    <${FormDialog}
      title="One player, entered twice"
      form=${form}
      action="Link the rows"
      others=${leaveDialog()}
    >
      <p>
        The earlier row wins nothing, and its games still count for its opponents. Its prize limit,
        and anything that it has been paid, count for the re-entry.
      </p>
      <${Select}
        label="The re-entry, which plays on"
        required
        options=${[["", "Choose…"], ...players.map((each) => [each.id, playerLabel(each)])]}
        ...${form.field("live")}
      />
      <${EntryWeight} ...${form.field("entry_weight")} />
    <//>
  `;
}
