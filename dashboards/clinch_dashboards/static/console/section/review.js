import { useRead } from "../kit/service.js";

/** What the director should look at. Dismissing a setback raises the tournament's revision. */
export const useReview = (section) =>
  useRead(`${section.api}/review`, `${section.stamp}/${section.whole.revision}`);
