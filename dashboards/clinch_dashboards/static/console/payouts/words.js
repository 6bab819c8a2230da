// How awards and payments are said at the desk, on screen and on paper.

import { listed, money, moneyRange, namesOf } from "../../shared/format.js";

export const METHODS = { cash: "Cash", cheque: "Cheque", transfer: "Transfer", other: "Other" };

const HOW = {
  cash: "in cash",
  cheque: "by cheque",
  transfer: "by transfer",
  other: "by other means",
};

export const some = (amount) => Number(amount) > 0;

/** "30 by cheque 101, after 20 deducted for entry fee". */
function paymentText({ net, method, cheque, deduction, deduction_for: what }) {
  const paid = [money(net), HOW[method], cheque].filter(Boolean).join(" ");
  if (!some(deduction)) return paid;
  return `${paid}, after ${money(deduction)} deducted${what ? ` for ${what}` : ""}`;
}

/** "Refund of 30 in cash". */
const refundText = (refund) => `Refund of ${paymentText({ ...refund, net: refund.amount })}`;

/** A player's payments and refunds in the order they were made, each with its `text` and `path`. */
export const entriesOf = ({ payments, refunds }) =>
  [
    ...payments.map((each) => ({ ...each, text: paymentText(each), path: "payments" })),
    ...refunds.map((each) => ({ ...each, text: refundText(each), path: "refunds" })),
  ].sort((one, other) => one.id - other.id);

/** Falsy for a player whose payments are all safe. While games are open it is a range. */
export function overpayment({ overpaid: least, max_overpaid: most, at_risk: worst }) {
  const odd = Number(worst) > Number(most);
  if (!some(most))
    return odd && `may be overpaid by up to ${money(worst)} after a forfeit or odd result`;
  const range = `${some(least) ? "" : "may be "}overpaid by ${moneyRange(least, most)}`;
  return odd ? `${range} (up to ${money(worst)} after a forfeit or odd result)` : range;
}

const toReturn = ({ trophies }) => trophies.filter((trophy) => trophy.to_return);

export const hasTooMuch = (player) => some(player.overpaid) || toReturn(player).length > 0;

export const mayHaveTooMuch = (player) => hasTooMuch(player) || some(player.at_risk);

/** "overpaid by 30; has Cup to give back". */
export function excessText(player) {
  const trophies = namesOf(toReturn(player));
  return [overpayment(player), trophies && `has ${trophies} to give back`]
    .filter(Boolean)
    .join("; ");
}

/** The handovers that may have left a trophy of this name with someone other than `player`. */
export const holdersOf = (sheet, player, name) =>
  sheet.misplaced_trophies.filter((each) => each.trophy === name && each.player !== player.id);

/** Where a trophy on a player's row is, or nothing while it waits on the table. */
export function whereabouts(sheet, player, { name, won, to_return, handover }) {
  if (to_return) return "is not now theirs: to be given back";
  if (handover) return won ? "handed over" : "handed over, but not certain to be theirs";
  const holders = holdersOf(sheet, player, name).map((each) => each.name);
  return holders.length > 0 ? `is still with ${listed(holders)}` : "";
}

export function awardOf({ min_cash: least, max_cash: most }, cents) {
  if (most == null) return "undecided";
  if (Number(most) === 0) return "no cash";
  return least === most ? money(most, cents) : moneyRange(least, most);
}
