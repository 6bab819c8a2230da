// The page's addresses: #/SECTION, #/SECTION/TAB, #/SECTION/player/ID and #/CONTEST/team/ID.
// People share them.

export const sectionHref = (sectionId, tab) => `#/${sectionId}${tab ? `/${tab}` : ""}`;

export const playerHref = (sectionId, playerId) => sectionHref(sectionId, `player/${playerId}`);

export const teamHref = (contestId, teamId) => sectionHref(contestId, `team/${teamId}`);

export function readRoute(hash) {
  const [, sectionId, tab = "", playerId] = hash.split("/");
  return { sectionId, tab, playerId: Number(playerId) };
}
