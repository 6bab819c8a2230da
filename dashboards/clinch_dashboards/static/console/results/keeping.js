// The browser's own copy of each result that the service does not have yet. It outlives the tab.
// Each entry has an item to itself, so that two tabs never write over each other's.

const PREFIX = "unsaved-result/";

// Browsers that block storage throw on any use of it. The page then only warns before it closes.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export const keep = (entry) =>
  withStorage((storage) => storage.setItem(PREFIX + entry.key, JSON.stringify(entry)));

export const release = (entry) => withStorage((storage) => storage.removeItem(PREFIX + entry.key));

/** In the order in which they were entered. */
export const keptEntries = () =>
  withStorage((storage) =>
    Object.entries(storage)
      .filter(([name]) => name.startsWith(PREFIX))
      .map(([, text]) => JSON.parse(text))
      .sort((one, other) => one.order - other.order),
  ) ?? [];

/** Calls `follow` with each entry that another tab keeps. */
export const onKeptElsewhere = (follow) =>
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX) && newValue) follow(JSON.parse(newValue));
  });
