// A prize set-up as it is being typed, and the way to and from the service's form of it.
// Figures stay text: the service reads them, and names the field where it cannot.

import { gradeName } from "../../shared/format.js";

const ELIGIBILITY = [
  "min_rating",
  "max_rating",
  "unrated",
  "min_age",
  "max_age",
  "min_grade",
  "max_grade",
  "tag",
];
const BY_SCORE = ["ties_too", "everyone", "min_score", "max_score"];
const PLAIN_FIELDS = [
  ...ELIGIBILITY,
  ...BY_SCORE,
  "percent_of",
  "stacks",
  "upset",
  "special",
  "ties",
];

/** The columns of a list's table, by the list's field that each fills. */
export const COLUMNS = ["on_scores", "cash", "trophies", "priorities"];

export const isBlank = (value) => value == null || value === false || String(value).trim() === "";

const filled = (values) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => !isBlank(value)));
const picked = (values, names) =>
  filled(Object.fromEntries(names.map((name) => [name, values[name]])));

/** Without the blanks at its end. */
function trimmed(items, blank = isBlank) {
  let end = items.length;
  while (end > 0 && blank(items[end - 1])) end -= 1;
  return items.slice(0, end);
}

export const usedPlaces = (places) =>
  trimmed(places, (place) => Object.values(place).every(isBlank));

let keys = 0;

export function draftList(list) {
  const length = Math.max(...COLUMNS.map((column) => list[column]?.length ?? 0));
  const place = (_, index) =>
    Object.fromEntries(COLUMNS.map((column) => [column, list[column]?.[index] ?? ""]));
  return {
    ...picked(list, PLAIN_FIELDS),
    ...filled({ min_grade: gradeName(list.min_grade), max_grade: gradeName(list.max_grade) }),
    key: (keys += 1),
    name: list.name,
    plusScore: list.on_scores?.length > 0,
    // These say how the list came, so that no field moves while it is typed into.
    byScore: Boolean(list.everyone || list.ties_too),
    placeless: Boolean(list.everyone) && length === 0,
    places: Array.from({ length }, place),
  };
}

/** A player takes the first award by score that fits, so one for all the rest stays last. */
export function withAdded(lists, added) {
  const forTheRest = (list) => list.placeless && isBlank(list.min_score) && isBlank(list.max_score);
  const at = lists.findLastIndex((list) => !forTheRest(list)) + 1;
  return [...lists.slice(0, at), ...added.map(draftList), ...lists.slice(at)];
}

export function draftOf({ prizes = [], rules = {} }) {
  // These settings belong to the section, and do not travel with a set-up.
  const settings = { clinch_limit: null, chances: null, outside_fund: null };
  const { based_on: basedOn, playoff, ...others } = { ...rules, ...settings };
  return {
    lists: prizes.map(draftList),
    rules: {
      ...others,
      ...(playoff && { playoff: String(playoff.players ?? 2), perfect_only: playoff.perfect_only }),
    },
    basedOn: { ...basedOn, way: basedOn ? (basedOn.percent == null ? "goal" : "percent") : "" },
    numbered: prizes.some((list) => list.priorities?.length > 0),
  };
}

function listOf(list, numbered) {
  const places = usedPlaces(list.places);
  const column = (name, blank) =>
    places.map((place) => (isBlank(place[name]) ? blank : place[name]));
  const paid = trimmed(column("cash", null)).length;
  const cash = column("cash", "0").slice(0, list.plusScore && paid > 0 ? places.length : paid);
  const trophies = trimmed(column("trophies", null));
  const priorities = column("priorities", null).slice(0, trophies.length);
  return {
    name: list.name,
    ...picked(list, PLAIN_FIELDS),
    cash,
    trophies,
    priorities: numbered && !priorities.every(isBlank) ? priorities : [],
    // Without a score it would pass for a place list, so a blank one is sent to be refused.
    on_scores: list.plusScore ? (places.length > 0 ? column("on_scores", "") : [""]) : [],
  };
}

export function basedOnOf({ way, ...values }) {
  if (!way) return null;
  const optional =
    way === "goal"
      ? ["entries", "guaranteed_percent", "event_fund", "raised", "reentry_weight"]
      : [];
  return {
    [way]: values[way] ?? "",
    ...picked(values, [...optional, "guaranteed_places", "class_only"]),
  };
}

export function setupOf({ lists, rules: all, basedOn, numbered }) {
  const { tiebreaks, playoff, perfect_only: perfect, ...rules } = all;
  return {
    prizes: lists.map((list) => listOf(list, numbered)),
    rules: {
      ...filled(rules),
      tiebreaks: tiebreaks ?? null,
      based_on: basedOnOf(basedOn),
      playoff: playoff ? { players: playoff, perfect_only: Boolean(perfect) } : null,
    },
  };
}

/** "200-100-50" typed into one place's cash fills that place and those below it. */
export function spreadCash(places, index) {
  const amounts = String(places[index]?.cash ?? "")
    .replace(/([\d%])\s*[-–/;]\s*(?=\S)/g, "$1\n")
    .split("\n");
  const spread = [...places];
  amounts.forEach((cash, step) => (spread[index + step] = { ...spread[index + step], cash }));
  return spread;
}

/** The `lists` with `priorities`, which are by list name and then by place. */
export const numberedBy = (priorities, lists) =>
  lists.map((list) => ({
    ...list,
    places: list.places.map((place, index) => ({
      ...place,
      priorities: priorities[list.name.trim()]?.[index] ?? "",
    })),
  }));
