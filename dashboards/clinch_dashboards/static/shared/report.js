// Questions that every screen asks of a report. A field that the view hides is absent.

export const BARRING = "barring a double forfeit or split result";

export const playersById = (report) =>
  new Map((report.players || []).map((player) => [player.id, player]));

/** Whom the prizes go to. Takes a report or a live message. */
export const entrant = ({ contest }) => (contest ? "team" : "player");

/** Whether some prizes may be clinched while others are pending. */
export const isDeciding = ({ state }) => state === "final_round" || state === "playoff";

export const isSettled = (line) => line.status === "clinched" || line.status === "won";

/** The players whose award is certain, in the order of the standings. */
export const winners = (report) => (report.players || []).filter(isSettled);

/** Whether the player wins something in some outcome, as far as the view tells. */
export const mayWin = (player) =>
  Number(player.max_cash || player.sure_cash) > 0 ||
  Boolean(player.sure_of_a_trophy) ||
  (player.trophies || []).length > 0 ||
  (player.possible_trophies || []).length > 0;

export const pendingPrizes = (report) =>
  (report.prizes || []).filter((prize) => prize.status === "pending");

/** The contenders for a prize, but for those outside its class, who could only share a pool. */
export const openTo = ({ contenders = [], outside_class: outside = [] }) =>
  contenders.filter((id) => !outside.includes(id));

export const prizeKey = (prize) => `${prize.kind}/${prize.rank}/${prize.list}`;

/** Whether 0-0 or a split result could still bring the player less than their least amount. */
export const isBarring = (player) =>
  Boolean(player.barring) ||
  (player.safe_cash != null && Number(player.safe_cash) < Number(player.min_cash));

/** Whether the player's cash is certain, as it can be while a trophy is not. */
export const hasCertainCash = (player) =>
  Number(player.min_cash) > 0 && Number(player.min_cash) === Number(player.max_cash);

const CAUTIONS = ["inexact", "playoff", "playoff_unplayed"];

/** `[cautions, others]`: the cautions must be read before any figure. */
export function cautionsFirst(messages = []) {
  const cautions = messages.filter(({ code }) => CAUTIONS.includes(code));
  return [cautions, messages.filter((message) => !cautions.includes(message))];
}

/** The most that anyone can win: the length of a full range bar. */
export const topCash = (report) =>
  Math.max(0, ...(report.players || []).map((player) => Number(player.max_cash || 0)));

/** A player's or prize's status, where an award counts as final only once it is locked. */
export const statusOf = (line, report) =>
  line.status === "won" && report.state === "locked" ? "final" : line.status;

/** "Round 5 of 5", or null before the first is paired. */
export const roundOf = (report) =>
  report.round ? `Round ${report.round}${report.rounds ? ` of ${report.rounds}` : ""}` : null;

/** The items in lists of equal key, in the order in which the keys first come. */
export function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
