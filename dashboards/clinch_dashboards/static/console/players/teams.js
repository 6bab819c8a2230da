// A player's school, club and other teams.

import { Field } from "../../shared/controls.js";
import { capitalised } from "../../shared/format.js";
import { html, useId } from "../../shared/view.js";
import { useRead } from "../kit/service.js";

export const USUAL_KINDS = ["school", "club", "team"];

const distinct = (items) => [...new Set(items)];

/** The kinds of team that any of the `players` has. */
export const kindsOf = (players) =>
  distinct(players.flatMap(({ teams = {} }) => Object.keys(teams)));

/** Those and the contests' kinds, and after them the usual ones. */
export const kindsFor = ({ contests }, players) =>
  distinct([...contests.map(({ contest }) => contest.by), ...kindsOf(players), ...USUAL_KINDS]);

/** Anything can be typed; the `offered` save typing, and a second spelling. */
function Suggesting({ offered, ...field }) {
  const id = useId();
  return html`
    <${Field} list=${id} ...${field} />
    <datalist id=${id}>${offered.map((value) => html`<option value=${value} />`)}</datalist>
  `;
}

export const KindField = (field) =>
  html`<${Suggesting}
    label="Teams by"
    required
    hint="School, club, team or any other word."
    offered=${USUAL_KINDS}
    ...${field}
  />`;

/** A function from a kind of team to the names that the tournament has for it. */
export function useTeamNames(tournament) {
  const players = useRead(`${tournament.api}/teams`).data?.players ?? [];
  return (by) => distinct(players.flatMap(({ teams }) => teams[by]?.name ?? [])).sort();
}

export const TeamField = ({ by, names, ...field }) =>
  html`<${Suggesting} label=${capitalised(by)} offered=${names(by)} ...${field} />`;
