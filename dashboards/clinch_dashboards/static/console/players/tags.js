/** The tags in a field, where commas part them. */
export const tagsIn = (text) =>
  (text ?? "")
    .split(/[,;]/)
    .map((tag) => tag.trim())
    .filter(Boolean);
