// The browser's own copy of each result that the service does not have yet. It outlives the tab.
// Each entry has an item to itself, so that two tabs never write over each other's.
// Where storage is blocked, the page only warns before it closes.

import { withStorage } from "../kit/storage.js";

const PREFIX = "unsaved-result/";
const LATEST = "latest-result/";

export const keep = (entry) =>
  withStorage((storage) => storage.setItem(PREFIX + entry.key, JSON.stringify(entry)));

export const release = (entry) => withStorage((storage) => storage.removeItem(PREFIX + entry.key));

/** This tab's latest entry in each section, saved or not, outlives a reload: it can be undone. */
export const keepAsLatest = (entry) =>
  withStorage(
    (storage) => storage.setItem(LATEST + entry.section.id, JSON.stringify(entry)),
    "sessionStorage",
  );

const entriesUnder = (prefix, kind) =>
  withStorage(
    (storage) =>
      Object.entries(storage)
        .filter(([name]) => name.startsWith(prefix))
        .map(([, text]) => JSON.parse(text)),
    kind,
  ) ?? [];

export const keptEntries = () => entriesUnder(PREFIX);

export const latestEntries = () => entriesUnder(LATEST, "sessionStorage");

/** Calls `follow` with each entry that another tab keeps. */
export const onKeptElsewhere = (follow) =>
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX) && newValue) follow(JSON.parse(newValue));
  });
