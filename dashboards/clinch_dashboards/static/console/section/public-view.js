// How much of a section the display and the spectators see.

import { html } from "../../shared/view.js";
import { Select } from "../kit/forms.js";
import { toast } from "../kit/overlays.js";
import { useTask, write } from "../kit/service.js";

const PUBLIC_VIEWS = {
  clinched: "Clinched and final awards",
  everything: "Everything: ranges and what-if too",
  nothing: "Nothing but the banner",
};

/** Saves as soon as it is chosen. */
export function PublicView({ section, ...field }) {
  const { run, problem } = useTask();
  const choose = ({ target: { value } }) =>
    run(async () => {
      await write("PATCH", section.api, { public_view: value });
      toast(`Saved. The public view of ${section.name}: ${PUBLIC_VIEWS[value].toLowerCase()}.`);
    });
  return html`<${Select}
    options=${PUBLIC_VIEWS}
    value=${section.public_view}
    error=${problem?.message}
    onChange=${choose}
    ...${field}
  />`;
}
