import { html } from "../../shared/view.js";

export const RoundChooser = ({ round, last, onChange }) => html`
  <select
    aria-label="Round"
    value=${round}
    onChange=${(event) => onChange(Number(event.target.value))}
  >
    ${Array.from(
      { length: last },
      (_, index) => html`<option value=${index + 1}>Round ${index + 1}</option>`,
    )}
  </select>
`;
