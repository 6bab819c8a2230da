// The tournament's contests and teams, and changes to them.

import { get } from "../../shared/api.js";
import { playersById } from "../../shared/report.js";
import { html } from "../../shared/view.js";
import { Loaded, useRead, write } from "../kit/service.js";

/** Every player who can count for a team, in any section, with their teams. */
export const useTeams = (tournament) => useRead(`${tournament.api}/teams`, tournament.stamp);

export const useSetup = (tournament) => useRead(`${tournament.api}/setup`, tournament.revision);

/** Calls its child with a contest's own part of the set-up. */
export const WithContest = ({ section, children }) => html`
  <${Loaded} source=${useSetup(section.whole)}>
    ${({ contests }) => contests.filter(({ id }) => id === section.id).map(children)}
  <//>
`;

/** The lines of a contest's report by id. A section has none, and asks nothing. */
export function useTeamLines({ contest, api, stamp }) {
  return playersById(useRead(contest ? `${api}/report` : null, stamp).data ?? {});
}

/** The service takes the whole list, so it is read at the last moment, to keep others' changes. */
export async function changeContests(tournament, change) {
  const { contests } = await get(`${tournament.api}/setup`);
  return write("PUT", `${tournament.api}/contests`, { contests: change(contests) });
}

export const changeContest = (tournament, id, fields) =>
  changeContests(tournament, (contests) =>
    contests.map((each) => (each.id === id ? { ...each, ...fields(each) } : each)),
  );

/** Puts `players`, each `{section, id}`, in a team; with no `name`, in none of that kind. */
export const setTeam = (tournament, by, name, players) =>
  write("POST", `${tournament.api}/teams`, {
    by,
    name,
    players: players.map(({ section, id }) => ({ section, id })),
  });
