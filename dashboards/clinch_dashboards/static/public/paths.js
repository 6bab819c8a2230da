// The display and the spectator page show the public view of the tournament that their address
// names, even in a browser where a director is signed in.

const TOURNAMENT = location.pathname.split("/")[2];

const publicPath = (path, query) =>
  `/api/${path}?${new URLSearchParams({ ...query, view: "public" })}`;

export const tournamentPath = (path, query) =>
  publicPath(`tournaments/${TOURNAMENT}/${path}`, query);

export const sectionPath = (section, path) => publicPath(`sections/${section.id}/${path}`);
