// Reading the prizes from their announcement, and showing back what was understood.

import { Check, Field, Notice } from "../../shared/controls.js";
import { listed, money } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { Form, Modal, useDialogForm } from "../kit/forms.js";
import { useAnswer } from "../kit/service.js";
import { announced, loaded, unstated } from "./taking.js";

const Understood = ({ understood, total, unplaced, warnings }) => html`
  <ul class="bullets">
    ${understood.map((line) => html`<li>${line}</li>`)}
  </ul>
  ${Number(total) > 0 && html`<p><strong>Total: ${money(total)}</strong></p>`}
  ${
    unplaced.length > 0 &&
    html`<${Notice} tone="warning">
      <strong>Not understood, so not in the prizes: </strong>
      ${unplaced.map((words) => `“${words}”`).join(", ")}
    <//>`
  }
  ${warnings.map((warning) => html`<${Notice} tone="warning">${warning}<//>`)}
`;

/** `onUse` gets the `draft` with the announcement in it. */
export function Announcement({ draft, onUse, action = "Use these prizes" }) {
  const form = useDialogForm({ text: "", keep: true }, ({ keep }) =>
    onUse(keep ? announced(draft, data) : loaded(draft, data.setup)),
  );
  const { text } = form.values;
  const { data, problem, behind } = useAnswer("/api/announcement", text.trim() ? { text } : null);
  const read = !problem && data;
  const kept = read ? unstated(draft, read) : [];
  return html`
    <${Form} form=${form} action=${action} disabled=${behind || !read?.setup?.prizes?.length}>
      <${Field}
        as="textarea"
        rows="6"
        label="Prize announcement"
        placeholder="$$G 300-200-100, U1800 $80-40, U1400 $60. Unrated limit $100"
        ...${form.field("text")}
        error=${problem?.message}
      />
      <div class="alerts stack tight" aria-live="polite">
        ${read && html`<${Understood} ...${read} />`}
      </div>
      ${
        kept.length > 0 &&
        html`<${Check}
          label="Keep what the announcement does not mention: ${listed(kept)}"
          ...${form.check("keep")}
        />`
      }
    <//>
  `;
}

export const AnnouncementDialog = (props) => html`
  <${Modal} title="Paste an announcement" wide>
    <${Announcement} ...${props} action="Replace the lists with these"
  /><//>
`;
