// A section's payout sheet, kept current for the desk and for the dialogs that it opens.

import { useEffect } from "../../shared/view.js";
import { useRead } from "../kit/service.js";
import { createStore } from "../kit/store.js";

const EMPTY_ACCOUNT = { payable: 0, paid: 0, payments: [], refunds: [] };

const latest = createStore({});

/** The tournament holds the tax threshold, so the sheet follows that too. */
export function useSheet(section) {
  const source = useRead(`${section.api}/payouts`, `${section.stamp}/${section.whole.revision}`);
  useEffect(() => latest.set({ ...latest.get(), [section.id]: source.data }), [source.data]);
  return source;
}

/** A player who is sure of nothing, and has not been to the desk, is not on the sheet. */
export const accountOf = (sheet, { id, name }) =>
  sheet.players.find((each) => each.id === id) ?? { id, name, ...EMPTY_ACCOUNT };

/** A dialog's props stand still, and meanwhile another desk may serve the same player. */
export function useCurrent({ section, sheet, player }) {
  const current = latest.use()[section.id] ?? sheet;
  return { section, sheet: current, player: accountOf(current, player) };
}
