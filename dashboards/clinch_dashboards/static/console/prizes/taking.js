// What becomes of a draft when prizes come into it from elsewhere.

import { money } from "../../shared/format.js";
import { draftOf, isBlank, setupOf } from "./draft.js";

/** Another set-up in the draft's place. The count of entries is the section's own, and stays. */
export function loaded(draft, setup) {
  const other = draftOf(setup);
  return { ...other, basedOn: { ...other.basedOn, entries: draft.basedOn.entries } };
}

/** An announcement's lists and the rules that it states, with the draft's other rules. */
export function announced(draft, { setup, advertised }) {
  const other = draftOf(setup);
  const fund = !isBlank(draft.rules.advertised_fund) && advertised;
  return {
    ...other,
    rules: { ...draft.rules, ...(fund && { advertised_fund: fund }), ...other.rules },
    basedOn: other.basedOn.way ? { ...draft.basedOn, ...other.basedOn } : draft.basedOn,
  };
}

const amount = (typed) => (Number.isNaN(Number(typed)) ? typed : money(typed));

const WORDS = {
  goal: (goal) => `based on ${goal} entries`,
  percent: (percent) => `paid at ${percent}%`,
  guaranteed_percent: (percent) => `${percent}% guaranteed`,
  guaranteed_places: (places) => `the top ${places} guaranteed`,
  class_only: () => "only class prizes scaled",
  raised: () => "prizes raised by more entries",
  reentry_weight: (part) => `a re-entry counted as ${part}`,
  event_fund: (fund) => `an event fund of ${amount(fund)}`,
  advertised_fund: (fund) => `an advertised fund of ${amount(fund)}`,
  clear_winner_bonus: (bonus) => `a clear winner bonus of ${amount(bonus)}`,
  unrated_limit: (limit) => `an unrated limit of ${amount(limit)}`,
  ties: () => "the rule for ties",
  rounding: () => "the rounding",
  playoff: () => "a playoff for first place",
  bonus_on_tie: () => "the bonus on a tie too",
  least_share: (share) => `a least share of ${amount(share)}`,
  age_on: (day) => `ages on ${day}`,
};

const flat = ({ based_on: basedOn, ...rules }) => ({ ...basedOn, ...rules });

/** In words, the draft's rules that would stay because the announcement is silent on them. */
export function unstated(draft, announcement) {
  const stated = flat({ advertised_fund: announcement.advertised, ...announcement.setup.rules });
  const words = Object.entries(flat(setupOf(announced(draft, announcement)).rules))
    .filter(([name, value]) => name !== "entries" && value != null && stated[name] == null)
    .map(([name, value]) => WORDS[name]?.(value));
  return [...words.filter(Boolean), ...(words.includes(undefined) ? ["other settings"] : [])];
}
