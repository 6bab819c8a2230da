// An event's fund and currency, in words.

import { count } from "../../shared/format.js";

const NAMES = new Intl.DisplayNames("en", { type: "currency" });
const USUAL = ["USD", "EUR", "GBP", "CAD", "AUD", "INR"];

export const currencyName = (code) => `${NAMES.of(code)} (${code})`;

/** For a Select: the usual ones first. The browser may not know the one that is `set`. */
export function currencyOptions(set) {
  const known = Intl.supportedValuesOf("currency").sort((one, other) =>
    NAMES.of(one).localeCompare(NAMES.of(other)),
  );
  const codes = [...new Set([...USUAL, ...known, set])].filter(Boolean);
  return [["", "No stated currency"], ...codes.map((code) => [code, currencyName(code)])];
}

export const percentPaid = (percent) => `${Number(percent)}%`;

/** "based on 350 entries in the whole event, with 290 counted; 60% guaranteed". */
export const fundInWords = (terms) =>
  [
    terms.goal
      ? `based on ${terms.goal} entries in the whole event` +
        (terms.entries == null ? "" : `, with ${terms.entries} counted`)
      : `paid at ${terms.percent}% in the whole event`,
    terms.reentry_weight && `a re-entry counts as ${terms.reentry_weight}`,
    terms.guaranteed_percent && `${terms.guaranteed_percent}% guaranteed`,
    terms.guaranteed_places && `${count(terms.guaranteed_places, "top place")} guaranteed`,
    terms.class_only && "only class prizes scaled",
    terms.raised && "raised by more entries",
  ]
    .filter(Boolean)
    .join("; ");
