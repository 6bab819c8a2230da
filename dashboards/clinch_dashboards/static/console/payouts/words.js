// How awards and payments are said at the desk, on screen and on paper.

import { money, moneyRange } from "../../shared/format.js";

export const METHODS = { cash: "Cash", cheque: "Cheque", transfer: "Transfer", other: "Other" };

const HOW = {
  cash: "in cash",
  cheque: "by cheque",
  transfer: "by transfer",
  other: "by other means",
};

export const some = (amount) => Number(amount) > 0;

/** "30 by cheque 101, after 20 deducted for entry fee". */
export function paymentText({ net, method, cheque, deduction, deduction_for: what }) {
  const paid = [money(net), HOW[method], cheque].filter(Boolean).join(" ");
  if (!some(deduction)) return paid;
  return `${paid}, after ${money(deduction)} deducted${what ? ` for ${what}` : ""}`;
}

export function awardOf({ min_cash: least, max_cash: most }, cents) {
  if (most == null) return "undecided";
  if (Number(most) === 0) return "no cash";
  return least === most ? money(most, cents) : moneyRange(least, most);
}
