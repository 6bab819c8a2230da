// Finding, for each field of the editor, the error or warning that names it.

import { Notice } from "../../shared/controls.js";
import { html } from "../../shared/view.js";
import { causeOf } from "../kit/forms.js";

/**
 * From the service's refusal and its warnings, whose places read like `prizes[1].cash[2]`.
 * `error(place)` is the text for that very field; `within(place)` is all that lies under it.
 */
export function faultsOf(problem, warnings = []) {
  const all = problem
    ? [{ place: problem.body.place ?? "", text: causeOf(problem), tone: "danger" }]
    : warnings.map(({ place, text }) => ({ place: place ?? "", text, tone: "warning" }));
  const within = (prefix) => all.filter(({ place }) => place.startsWith(prefix));
  return {
    within,
    error: (at) => all.find(({ place, tone }) => place === at && tone === "danger")?.text,
    /** Those that no list and no rule can show beside itself. */
    general: all.filter(({ place }) => !/^(prizes\[|rules\.)/.test(place)),
  };
}

export const Faults = ({ faults }) =>
  faults.map(({ tone, text }) => html`<${Notice} key=${text} tone=${tone}>${text}<//>`);
