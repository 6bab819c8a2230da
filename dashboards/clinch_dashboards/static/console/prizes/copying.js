// Giving one section's prizes and rules to others.

import { Check } from "../../shared/controls.js";
import { count } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { FormDialog, useDialogForm } from "../kit/forms.js";
import { toast } from "../kit/overlays.js";
import { write } from "../kit/service.js";

export function CopyToSections({ section, setup }) {
  const others = section.whole.sections.filter(({ id }) => id !== section.id);
  const open = others.filter(({ locked }) => !locked);
  const form = useDialogForm({}, async () => {
    await write("PUT", `${section.whole.api}/prizes`, {
      sections: chosen.map(({ id }) => ({ id, setup })),
    });
    toast(`The prizes of ${count(chosen.length, "section")} are saved.`);
  });
  const chosen = open.filter(({ id }) => form.values[id]);
  const all = chosen.length > 0 && chosen.length === open.length;
  const note = ({ locked, no_prizes: none }) =>
    locked ? " (locked)" : none ? " (no prizes yet)" : "";
  return html`
    <${FormDialog}
      title="Copy the prizes of ${section.name}"
      form=${form}
      action="Replace their prizes"
      disabled=${chosen.length === 0}
    >
      <p class="soft small">
        Each section that you tick gets these lists and rules in place of its own.
      </p>
      ${
        open.length > 1 &&
        html`<${Check}
          label="All other sections"
          checked=${all}
          onChange=${() => form.set(Object.fromEntries(open.map(({ id }) => [id, !all])))}
        />`
      }
      ${others.map(
        (each) =>
          html`<${Check}
            key=${each.id}
            label="${each.name}${note(each)}"
            disabled=${each.locked}
            ...${form.check(each.id)}
          />`,
      )}
    <//>
  `;
}
