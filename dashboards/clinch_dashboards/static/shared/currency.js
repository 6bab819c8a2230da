// Amounts in a currency, as its users write them. clinch/money.py words the service's sentences
// by the same rules.

const LANGUAGE_OF_UNIONS = { EU: "de", XA: "fr", XO: "fr", XP: "fr" };
const SCRIPTS_THAT_SIT_IN_ENGLISH = ["Latn", "Cyrl", "Grek"];
/** Chrome has no Icelandic, and German sets amounts out as it does. */
const STAND_INS = { IS: "de" };

/** A currency's code starts with its country's. */
function localesOf(currency) {
  const region = currency.slice(0, 2);
  const { language, script } = new Intl.Locale(`und-${region}`).maximize();
  const spoken = SCRIPTS_THAT_SIT_IN_ENGLISH.includes(script) ? language : "en";
  return [LANGUAGE_OF_UNIONS[region] || `${spoken}-${region}`, STAND_INS[region] || "en"];
}

/** Chromium 76 and Safari 14.0 have none, and show the currency's code. */
function hasNarrowSymbols() {
  try {
    // optional: this is the test for it
    return Boolean(new Intl.NumberFormat("en", { currencyDisplay: "narrowSymbol" }));
  } catch {
    return false;
  }
}

function formatsOf(currency) {
  const locales = currency ? localesOf(currency) : "en-US";
  const narrow = currency && STAND_INS[currency.slice(0, 2)] && hasNarrowSymbols();
  const currencyDisplay = narrow ? "narrowSymbol" : "symbol";
  const style = currency
    ? { style: "currency", currency, currencyDisplay, useGrouping: "always" }
    : { minimumFractionDigits: 2 };
  const to = (digits) =>
    new Intl.NumberFormat(locales, { ...style, minimumFractionDigits: digits });
  const usual = new Intl.NumberFormat(locales, style);
  const digits = usual.resolvedOptions().minimumFractionDigits;
  return { whole: to(0), usual, fractional: to(Math.max(digits, 2)) };
}

const known = new Map();

/** For whole amounts, for those lined up with fractional ones, and for those. */
export function formats(currency) {
  if (!known.has(currency)) known.set(currency, formatsOf(currency));
  return known.get(currency);
}
