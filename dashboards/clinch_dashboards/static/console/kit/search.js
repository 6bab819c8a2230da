// Finding things in a list that the page already holds.

import { html, useState } from "../../shared/view.js";

// These letters have no accent to take off, and no key on most keyboards.
const SPELLINGS = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe" };

const folded = (text) =>
  text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/\P{ASCII}/gu, (letter) => SPELLINGS[letter] ?? letter);

export const SearchBox = ({ label, value, onChange, ...rest }) =>
  html`<input
    class="search"
    type="search"
    aria-label=${label}
    placeholder=${label}
    value=${value}
    onInput=${(event) => onChange(event.target.value)}
    ...${rest}
  />`;

/** The `items` whose text has every word of the `query`, in any case or accents. */
export function matching(query, items, textOf) {
  const words = folded(query).match(/[^\s,]+/g);
  const matches = (text) => words.every((word) => text.includes(word));
  return words ? items.filter((item) => matches(folded(textOf(item)))) : items;
}

/** The `items` that match what is typed, and the search box. */
export function useSearch(label, items, textOf) {
  const [query, setQuery] = useState("");
  return [
    matching(query, items, textOf),
    html`<${SearchBox} label=${label} value=${query} onChange=${setQuery} />`,
  ];
}
