// The console's addresses: #/TOURNAMENT/PAGE, #/TOURNAMENT/section/SECTION/TAB, and #//PAGE outside
// any tournament. The service sends a director who opens an invitation to #invitation=KEY.

export const HOME = "#/";
export const COMPUTER_LINK = "#//computer";

export const tournamentLink = (tournament, page = "overview") => `#/${tournament}/${page}`;

export const sectionLink = ({ tournament, id }, tab = "results") =>
  `#/${tournament}/section/${id}/${tab}`;

export function routeOf(hash) {
  // Ids go into request paths, so a crafted link must not be able to bring dots or queries along.
  const [, tournament, page, section, tab] = /^[\w/-]*$/.test(hash) ? hash.split("/") : [];
  return { tournament, page, section, tab, invitation: /^invitation=([\w-]+)$/.exec(hash)?.[1] };
}

export const go = (link) => location.assign(link);
