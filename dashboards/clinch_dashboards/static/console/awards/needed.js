// How many of each award by score to have ready.

import { html } from "../../shared/view.js";
import { Figures } from "../kit/parts.js";

export const neededRange = ({ least_needed: least, most_needed: most }) =>
  least === most ? String(most) : `${least} to ${most}`;

export function Needed({ report }) {
  const prizes = report.prizes.filter((prize) => prize.by_score);
  const title = ({ trophy, list, label, by_score: sort }) =>
    `${trophy} needed (${sort === "ties_too" ? label : list})`;
  return (
    prizes.length > 0 &&
    html`<${Figures} figures=${prizes.map((prize) => [title(prize), neededRange(prize)])} />`
  );
}
