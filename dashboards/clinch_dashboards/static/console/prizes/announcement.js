// Reading the prizes from their announcement, and showing back what was understood.

import { Check, Field, Notice } from "../../shared/controls.js";
import { listed, money } from "../../shared/format.js";
import { html, useState } from "../../shared/view.js";
import { Form, Modal, useDialogForm } from "../kit/forms.js";
import { closeDialog } from "../kit/overlays.js";
import { useAnswer, write } from "../kit/service.js";
import { tournamentLink } from "../routes.js";
import { currencyName, fundInWords } from "./fund-words.js";
import { announced, loaded, unstated } from "./taking.js";

export const Understood = ({ understood, total, unplaced, warnings, currency }) => html`
  <ul class="bullets">
    ${understood.map((line) => html`<li>${line}</li>`)}
  </ul>
  ${Number(total) > 0 && html`<p><strong>Total: ${money(total, false, currency)}</strong></p>`}
  ${
    unplaced.length > 0 &&
    html`<${Notice} tone="warning">
      <strong>Not understood, so not in the prizes: </strong>
      ${unplaced.map((words) => `“${words}”`).join(", ")}
    <//>`
  }
  ${warnings.map((warning) => html`<${Notice} tone="warning">${warning}<//>`)}
`;

export const headingOf = ({ name }) => name ?? "The prizes under no heading";

/** The part that the director has `chosen`, or else the one with the section's name, if any. */
function partFor({ sections, matches: [match] }, chosen) {
  if (sections.length === 1) return sections[0];
  return sections.find((part) => headingOf(part) === chosen) ?? sections[match];
}

/** The part as one section takes it, with what must be said about that. */
function taken(part, { sections, matches: [match] }) {
  const doubt = `These prizes are announced for “${part.name}”. Is that this section?`;
  const doubted = sections.length === 1 && match == null;
  return { ...part, warnings: doubted ? [doubt, ...part.warnings] : part.warnings };
}

const WholeEvent = ({ section, basedOn }) => html`
  <${Notice} tone=${basedOn ? "warning" : "info"}>
    ${basedOn && `The prizes are ${fundInWords(basedOn)}, which is not set from here. `}
    <a href=${tournamentLink(section.tournament, "fund")} onClick=${closeDialog}>
      Paste it under Prize fund</a
    >${" to set up the whole event at once."}
  <//>
`;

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

/** `onUse` gets the `draft` with the `section`'s prizes in it. */
export function Announcement({ section, draft, onUse, action = "Use these prizes" }) {
  const form = useDialogForm({ text: "", keep: true, adopt: true }, async ({ keep, adopt }) => {
    if (adopt && offered) await write("PATCH", section.whole.api, { currency: offered });
    onUse(keep ? announced(draft, read) : loaded(draft, read.setup));
  });
  const [chosen, choose] = useState(null);
  const { text } = form.values;
  const { data, problem, behind } = useAnswer(
    "/api/announcement",
    text.trim() ? { text, currency: section.currency, sections: [section.name] } : null,
  );
  const answer = !problem && data;
  const part = answer && partFor(answer, chosen);
  const read = part && taken(part, answer);
  // A bare $ reads as US dollars, and is also how the notation marks any amount.
  const offered =
    read && !section.currency && !section.whole.currency && answer.currency !== "USD"
      ? answer.currency
      : null;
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
        ${
          answer?.sections.length > 1 &&
          html`<${WholeEvent} section=${section} basedOn=${answer.based_on} />`
        }
        ${read && html`<${Understood} ...${read} />`}
      </div>
      ${
        offered &&
        html`<${Check}
          label="Set the currency: ${currencyName(offered)}"
          ...${form.check("adopt")}
        />`
      }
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
