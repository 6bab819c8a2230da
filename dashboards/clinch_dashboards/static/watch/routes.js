// The page's addresses: #/SECTION, #/SECTION/TAB and #/SECTION/player/ID. People share them.

export const sectionHref = (sectionId, tab) => `#/${sectionId}${tab ? `/${tab}` : ""}`;

export const playerHref = (sectionId, playerId) => sectionHref(sectionId, `player/${playerId}`);

export function readRoute(hash) {
  const [, sectionId, tab = "", playerId] = hash.split("/");
  return { sectionId, tab, playerId: Number(playerId) };
}
