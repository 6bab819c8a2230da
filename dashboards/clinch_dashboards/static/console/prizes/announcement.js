// Reading the prizes from their announcement, and showing back what was understood.

import { Check, Field, Notice } from "../../shared/controls.js";
import { listed, money } from "../../shared/format.js";
import { html, useState } from "../../shared/view.js";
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

const headingOf = ({ name }) => name ?? "The prizes under no heading";

/** "Under 1800 Section" and "U1800" are one name. */
const keyOf = (name) =>
  (name ?? "")
    .toLowerCase()
    .replace(/\(.*?\)|\b(section|division|group)\b/g, "")
    .replace("under", "u")
    .replace(/[^\p{L}\d]/gu, "");

/** The part that the director has `chosen`, or else the one with the section's name, if any. */
function partFor({ sections }, name, chosen) {
  if (sections.length === 1) return sections[0];
  return (
    sections.find((part) => headingOf(part) === chosen) ??
    sections.find((part) => part.name && keyOf(part.name) === keyOf(name))
  );
}

/** The part as one section takes it, with what must be said about that. */
function taken(part, { sections, based_on: basedOn }, name) {
  const warnings = [...part.warnings];
  if (sections.length === 1 && part.name && keyOf(part.name) !== keyOf(name))
    warnings.unshift(`These prizes are announced for “${part.name}”. Is that this section?`);
  if (!basedOn || part.setup.rules?.based_on) return { ...part, warnings };
  warnings.unshift(
    `The prizes are based on ${basedOn.goal} entries in the whole event. ` +
      "Give the whole event’s count as the actual entries, or too little will be paid.",
  );
  const rules = { ...part.setup.rules, based_on: basedOn };
  return { ...part, warnings, setup: { ...part.setup, rules } };
}

const WhichSection = ({ sections, part, onChoose }) => html`
  <${Field}
    as="select"
    label="Take the prizes of"
    hint="The announcement has ${sections.length} sections."
    value=${part ? headingOf(part) : ""}
    onChange=${(event) => onChoose(event.target.value)}
  >
    ${!part && html`<option value="">Choose a section</option>`}
    ${sections.map(headingOf).map((heading) => html`<option value=${heading}>${heading}</option>`)}
  <//>
`;

/** `onUse` gets the `draft` with the prizes of the section called `name` in it. */
export function Announcement({ name, draft, onUse, action = "Use these prizes" }) {
  const form = useDialogForm({ text: "", keep: true }, ({ keep }) =>
    onUse(keep ? announced(draft, read) : loaded(draft, read.setup)),
  );
  const [chosen, choose] = useState(null);
  const { text } = form.values;
  const { data, problem, behind } = useAnswer("/api/announcement", text.trim() ? { text } : null);
  const answer = !problem && data;
  const part = answer && partFor(answer, name, chosen);
  const read = part && taken(part, answer, name);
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
      ${
        answer?.sections?.length > 1 &&
        html`<${WhichSection} sections=${answer.sections} part=${part} onChoose=${choose} />`
      }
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
