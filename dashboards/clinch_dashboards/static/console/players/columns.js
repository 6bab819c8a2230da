import { gradeName } from "../../shared/format.js";

/** A Table's columns for rating, and for age and grade where any of the `players` has one. */
export function classColumns(players) {
  const known = (field) => players.some((player) => player[field] != null);
  return [
    { title: "Rating", kind: "figure", cell: ({ rating }) => rating ?? "Unrated" },
    known("age") && { title: "Age", kind: "figure", cell: ({ age }) => age },
    known("grade") && { title: "Grade", kind: "figure", cell: ({ grade }) => gradeName(grade) },
  ];
}
