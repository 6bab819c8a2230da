// What a player or team is sure of. Every screen asks here, so that no two can disagree.

import { hasCertainCash, isBarring, isDeciding, isSettled, statusOf } from "./report.js";

/**
 * `answer` is one of:
 * - won: the whole award is known
 * - sure: some of it is, or a least amount, or that there will be a trophy
 * - possible, nothing
 * - unknown: prizes are not being worked out yet
 *
 * Whatever is sure counts as clinched, in `status`. `cash` is an amount that cannot change, and
 * `atLeast` one that may still rise. `pending` names what else is open, where they do not show it.
 */
export function verdictOf(line, report) {
  const cash = hasCertainCash(line) ? line.min_cash : null;
  const atLeast = !cash && Number(line.sure_cash) > 0 ? line.sure_cash : null;
  const trophies = line.trophies || [];
  const someTrophy = line.sure_of ? `Sure of ${line.sure_of}` : null;
  const sure = line.status === "pending" && Boolean(cash || atLeast || someTrophy || trophies[0]);
  const undecided = sure ? "sure" : isDeciding(report) ? "possible" : "unknown";
  return {
    answer: isSettled(line) ? "won" : line.status === "out" ? "nothing" : undecided,
    status: sure ? "clinched" : statusOf(line, report),
    cash,
    atLeast,
    trophies,
    someTrophy,
    barring: isBarring(line),
    pending: sure && !atLeast && !someTrophy ? (cash ? "a trophy" : "the rest") : null,
    reason: line.sure_reason,
  };
}

/** For one of a section message's `awards` or `sure`, which is a report's line in short. */
export function verdictOfAward(award, section) {
  const status = award.partial ? "pending" : isDeciding(section) ? "clinched" : "won";
  return verdictOf({ ...award, status, min_cash: award.cash, max_cash: award.cash }, section);
}
