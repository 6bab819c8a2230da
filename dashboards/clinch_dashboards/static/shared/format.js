// Figures as people read them.

import { formats } from "./currency.js";

const WHOLE = new Intl.NumberFormat("en-US");
const HOUR = { hour: "numeric", minute: "2-digit" };
const TIME = new Intl.DateTimeFormat(undefined, HOUR);
const DAY_AND_TIME = new Intl.DateTimeFormat(undefined, {
  year: "numeric",
  month: "short",
  day: "numeric",
  ...HOUR,
});

export const hasCents = (amount) => !Number.isInteger(Number(amount || 0));

let currencyShown = null;

/**
 * Each page calls this before it draws, with the live messages and any section in view. A page of
 * several sections whose currencies differ gets no sign, rather than a wrong one.
 */
export function showMoneyOf({ tournament, sections }, inView) {
  const event = (tournament && tournament.currency) || null;
  const shown = inView && inView.state ? [inView] : sections;
  const codes = new Set(shown.map(({ currency }) => currency || event));
  currencyShown = codes.size > 1 ? null : [...codes][0] || event;
}

/**
 * "1500.00" is "1,500", "$1,500" or "1.500 €", in the page's currency unless another is named.
 * Pass `cents` to line up a column that has some.
 */
export function money(amount, cents = false, currency = currencyShown) {
  if (amount == null) return "";
  const { whole, usual, fractional } = formats(currency);
  return (hasCents(amount) ? fractional : cents ? usual : whole).format(Number(amount));
}

/** An amount for a field: with no ".00" where the page's currency has no fractions. */
export const toType = (amount) =>
  amount && money(1, true) === money(1) ? amount.replace(/\.00$/, "") : amount;

/** "150 to 200", "up to 200", "150" or "nothing". */
export function moneyRange(least, most) {
  if (Number(most) === 0) return "nothing";
  if (Number(least) === Number(most)) return money(most);
  return Number(least) === 0 ? `up to ${money(most)}` : `${money(least)} to ${money(most)}`;
}

/** "3.5" is "3½" and "0.5" is "½". */
export function score(amount) {
  const whole = Math.floor(Number(amount));
  return whole === Number(amount) ? String(whole) : `${whole || ""}½`;
}

/** "3½ pts", "1 pt". */
export const points = (amount) =>
  `${score(amount)} ${[0.5, 1].includes(Number(amount)) ? "pt" : "pts"}`;

/** "1/2-1/2" is "½–½". */
export const result = (text) => text.replace(/1\/2/g, "½").replace("-", "–");

/** Kindergarten is stored as grade 0. */
export const gradeName = (grade) => (grade === 0 ? "K" : grade);

const ORDINALS = new Intl.PluralRules("en-US", { type: "ordinal" });

/** "1st", "22nd", "113th". */
export const ordinal = (number) =>
  `${number}${{ one: "st", two: "nd", few: "rd", other: "th" }[ORDINALS.select(number)]}`;

/** "1 game", "1,200 games". */
export const count = (number, one, many = `${one}s`) =>
  `${WHOLE.format(number)} ${number === 1 ? one : many}`;

/** "A, B and C"; past `most` of them, "A, B and 5 more". */
export function listed(items, most = Infinity) {
  const shown =
    items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  // Names often come as "Surname, Forename".
  const between = shown.some((item) => String(item).includes(",")) ? "; " : ", ";
  return shown.length > 1
    ? `${shown.slice(0, -1).join(between)} and ${shown[shown.length - 1]}`
    : shown.join("");
}

/** As `listed`, of players, teams or anything else that has a `name`. */
export function namesOf(items, most) {
  const names = items.map(({ name }) => name);
  return listed(names, most);
}

/** A cause from the service, set as a sentence of its own. */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The time of day on the reader's clock, with the date unless it is today. */
export function clock(when) {
  const date = new Date(when);
  return (date.toDateString() === new Date().toDateString() ? TIME : DAY_AND_TIME).format(date);
}
