// Finding a name in a published copy, which has no service to ask.

const MOST_FOUND = 30;

const wordsOf = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .match(/[\p{L}\p{N}]+/gu) || [];

/** Lowest for whole words, then for their starts. Null unless the name has every typed word. */
function rankOf(own, typed) {
  const plain = own.join(" ");
  if (!typed.every((word) => plain.includes(word))) return null;
  const cost = (word) => (own.includes(word) ? 0 : own.some((x) => x.startsWith(word)) ? 2 : 20);
  return typed.reduce((sum, word) => sum + cost(word), own.length === typed.length ? 0 : 1);
}

const best = (matches) => matches.sort((a, b) => a.rank - b.rank).slice(0, MOST_FOUND);

/** As rankOf, but a child's name that is cut to "Pia A." also answers to any family name in A. */
function rankByInitial(own, typed, name) {
  if (!/^\S+ \S\.$/u.test(name)) return null;
  const initial = own[own.length - 1];
  const family = typed.filter((word) => word.startsWith(initial) && !own.includes(word)).pop();
  return rankOf(
    own,
    typed.map((word) => (word === family ? initial : word)),
  );
}

/** `parts` are summaries with their rosters, which also have each name in plain Latin letters. */
export function findIn(parts, query) {
  const found = matching(parts, wordsOf(query), rankOf);
  const any = found.players.length + found.teams.length > 0;
  return any ? found : matching(parts, wordsOf(query), rankByInitial);
}

function matching(parts, typed, ranked) {
  const [players, teams] = [[], []];
  for (const { message, names, scores } of typed.length ? parts : []) {
    names.forEach(([id, name, rating, latin], index) => {
      let rank = ranked(latin.split(" "), typed, name);
      if (rank === null) rank = ranked(wordsOf(name), typed, name);
      if (rank === null) return;
      const found = { rank, id, name };
      if (message.type === "contest") {
        teams.push({ ...found, contest: message.id, contest_name: message.name });
      } else {
        const score = scores[index];
        players.push({ ...found, section: message.id, section_name: message.name, rating, score });
      }
    });
  }
  return { players: best(players), teams: best(teams) };
}
