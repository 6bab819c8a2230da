// Choosing a player from a list.

import { html } from "../../shared/view.js";
import { Select } from "../kit/forms.js";

const byName = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" }).compare;

/** Two players may share a name, so the pairing number goes with it. */
export const playerLabel = ({ id, name, pairing_number }) => `${name} (#${pairing_number ?? id})`;

/** In the order of their names, so that typing finds one; `first` are offered ahead of the rest. */
export function PlayerSelect({ players, first = [], blank = "Choose…", ...field }) {
  const rest = players
    .filter((player) => !first.includes(player))
    .sort((one, other) => byName(one.name, other.name));
  const options = [...first, ...rest].map((player) => [player.id, playerLabel(player)]);
  return html`<${Select} options=${[["", blank], ...options]} ...${field} />`;
}
