// Those who have had more than they have won, or may turn out to have.

import { useShowMore } from "../../shared/controls.js";
import { html } from "../../shared/view.js";
import { Prompt } from "../kit/parts.js";
import { excessText, hasTooMuch } from "./words.js";

export function Overpaid({ players, children }) {
  const [shown, more] = useShowMore(players, 6);
  if (players.length === 0) return null;
  const certain = players.some(hasTooMuch);
  return html`
    <${Prompt} tone=${certain ? "danger" : "warning"}>
      <strong>${certain ? "Overpaid" : "Paid more than is safe"}</strong>
      <ul class="bullets">
        ${shown.map((each) => html`<li key=${each.id}>${each.name}: ${excessText(each)}</li>`)}
      </ul>
      ${more}${children}
    <//>
  `;
}
