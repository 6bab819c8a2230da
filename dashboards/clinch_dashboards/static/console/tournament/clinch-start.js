// When clinch detection starts, for all of a tournament's sections.

import { html, useEffect, useState } from "../../shared/view.js";
import { Select } from "../kit/forms.js";
import { toast } from "../kit/overlays.js";
import { Loaded, useRead, useTask, write } from "../kit/service.js";

const STARTS = { 10: "When ten games are left", all: "From the first result" };

export function ClinchStart({ value, ...field }) {
  const other = value === "" ? "It differs by section" : `When ${value} games are left`;
  return html`<${Select}
    label="In the last round, start showing who has won"
    hint="The first result tells families sooner, but a late forfeit or correction has longer to undo it."
    options=${value in STARTS ? STARTS : { ...STARTS, [value]: other }}
    value=${value}
    ...${field}
  />`;
}

/** Saves as soon as it is chosen. */
export function EverySectionsStart({ tournament }) {
  const source = useRead(`${tournament.api}/overview`, tournament.stamp);
  const { run, problem } = useTask();
  // The choice stays in the box until the sections are read again.
  const [chosen, setChosen] = useState(null);
  useEffect(() => setChosen(null), [source.data?.clinch_limit, problem]);
  const choose = ({ target: { value } }) =>
    run(async () => {
      setChosen(value);
      await write("PATCH", tournament.api, { clinch_limit: value });
      toast("Saved for every section.");
    });
  return html`<${Loaded} source=${source}>
    ${({ clinch_limit: limit }) =>
      html`<${ClinchStart}
        value=${chosen ?? limit ?? ""}
        error=${problem?.message}
        onChange=${choose}
      />`}
  <//>`;
}
