// A published copy in place of the service: the same messages and answers, read from plain files.
// `current.json` lists one whole version, and no other file ever changes under its name.

import { CONNECTING, arranged, backOff } from "./live.js";
import { findIn } from "./published-search.js";

export const IS_COPY = Boolean(document.querySelector("meta[name=clinchboard-copy]"));

const FOLDER = "clinchboard-files";
const POLL_EVERY = 1500;
const ANSWER_WITHIN = 8000;
const FILE_WITHIN = 30000;
// The laptop gives a sign of life every 10 s.
const STOPPED_AFTER = 45000;

const passing = () =>
  Object.assign(new Error("The server did not answer. Check the connection."), { passing: true });
const absent = () => Object.assign(new Error("This is not published."), { status: 404 });

async function download(path, patience) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), patience);
  try {
    const response = await fetch(`${FOLDER}/${path}`, { signal: timeout.signal });
    if (!response.ok) throw passing();
    return { body: await response.json(), headers: response.headers };
  } catch (_error) {
    throw passing();
  } finally {
    clearTimeout(timer);
  }
}

const files = new Map();

function file(name) {
  if (!files.has(name)) {
    const coming = download(`data/${name}`, FILE_WITHIN).then(({ body }) => body);
    coming.catch(() => files.delete(name));
    files.set(name, coming);
  }
  return files.get(name);
}

const isObject = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

function changed(old, changes) {
  if (!isObject(old) || !isObject(changes)) return changes;
  const merged = { ...old };
  for (const key of Object.keys(changes)) merged[key] = changed(old[key], changes[key]);
  return merged;
}

/** By summary. */
const reports = new WeakMap();

/** Each of its players is the index of a line, that and the fields that differ, or a whole line. */
async function reportOf(summary) {
  const [report, lines] = await Promise.all([summary.report, summary.lines].map(file));
  const lineOf = (entry) =>
    Array.isArray(entry)
      ? changed(lines[entry[0]], entry[1])
      : isObject(entry)
        ? entry
        : lines[entry];
  if (!reports.has(summary))
    reports.set(
      summary,
      report.players ? { ...report, players: report.players.map(lineOf) } : report,
    );
  return reports.get(summary);
}

/** The version on show: its tournament's message, and a summary of each section and contest. */
let shown = { tournament: null, summaries: [] };
const reportsRead = new WeakSet();

const summaryOf = (id) => shown.summaries.find(({ message }) => message.id === id);

async function load({ id, heading, summaries: names }) {
  const [message, ...summaries] = await Promise.all([heading, ...names].map(file));
  // A report that is being read comes along, so that the whole page changes at once.
  const read = summaries.filter((each) => reportsRead.has(summaryOf(each.message.id)));
  await Promise.all(read.map(reportOf));
  const needed = new Set([heading, ...names]);
  summaries.forEach(({ report, lines, roster }) => needed.add(report).add(lines).add(roster));
  for (const name of files.keys()) if (!needed.has(name)) files.delete(name);
  // The laptop need not have been told where its copy is found.
  if (!message.spectator_url) {
    message.spectator_url = new URL(`index.html?t=${id}`, location.href).href;
    message.published_display_url = new URL(`display.html?t=${id}`, location.href).href;
  }
  shown = { tournament: message, summaries };
}

/** By the web server's clock alone where it can be, as a phone's or a laptop's may be wrong. */
function ageOf(current, headers) {
  const cached = 1000 * Number(headers.get("Age"));
  const age = Date.parse(headers.get("Date")) - Date.parse(headers.get("Last-Modified")) + cached;
  return Math.max(0, Number.isNaN(age) ? Date.now() - current.at : age);
}

/** As a Follower. `link` may also be stopped, and `age` is the time since the laptop last spoke. */
export class CopyFollower {
  constructor(_path, onChange) {
    this.onChange = onChange;
    this.state = CONNECTING;
    this.current = null;
    this.failures = 0;
    this.poll();
  }

  stop() {
    this.onChange = null;
    clearTimeout(this.timer);
  }

  async poll() {
    let change;
    try {
      change = await this.look();
      this.failures = 0;
    } catch (problem) {
      // A version can be withdrawn while it is read, so one failure is no cause for alarm.
      const quiet = problem.passing && this.failures++ === 0;
      change = quiet ? {} : { link: problem.passing ? "lost" : "refused", problem };
    }
    if (!this.onChange) return;
    this.state = { ...this.state, ...change };
    const { heardAt, link } = this.state;
    this.onChange({
      ...this.state,
      age: heardAt && link !== "refused" ? Date.now() - heardAt : null,
    });
    const wait = this.failures ? backOff(Math.min(this.failures - 1, 3)) : POLL_EVERY;
    this.timer = setTimeout(() => this.poll(), wait);
  }

  async look() {
    // Readers of the same second share an address, so a CDN can serve them, but nothing older.
    const second = Math.floor(Date.now() / 1000);
    const { body, headers } = await download(`current.json?${second}`, ANSWER_WITHIN);
    if (!Array.isArray(body.tournaments)) throw passing();
    let { heardAt } = this.state;
    const held = this.current;
    if (!held || body.run !== held.run || body.serial > held.serial) {
      const writtenAt = Date.now() - ageOf(body, headers);
      const wanted = new URLSearchParams(location.search).get("t");
      const listed = body.tournaments.find(({ id }) => !wanted || id === wanted);
      if (!listed) {
        this.current = null;
        this.state = CONNECTING;
        throw absent();
      }
      await load(listed);
      this.current = body;
      heardAt = writtenAt;
    }
    const { tournament, summaries } = shown;
    const messages = new Map(summaries.map(({ message }) => [message.id, message]));
    const stopped = this.current.stopped || Date.now() - heardAt > STOPPED_AFTER;
    const link = stopped ? "stopped" : "polling";
    // Nobody is left to take down an award that was being called.
    const heading = stopped ? { ...tournament, calling: undefined } : tournament;
    return { tournament: heading, ...arranged(tournament, messages), link, heardAt, problem: null };
  }
}

const withRosters = (summaries) =>
  Promise.all(summaries.map(async (each) => ({ ...each, ...(await file(each.roster)) })));

async function teamsOf(member) {
  const contests = shown.summaries.filter(({ message }) => message.type === "contest");
  const teams = [];
  for (const { message, names, team_of } of await withRosters(contests)) {
    const [id, name] = names.find((team) => team[0] === team_of[member]) || [];
    if (name) teams.push({ contest: message.id, contest_name: message.name, id, name });
  }
  return { teams };
}

/** The report at `path`, if it is here already: it is then drawn together with its message. */
export function reportAtHand(path) {
  const [, id] = path.match(/^\/api\/sections\/([^/]+)\/report/) || [];
  return reports.get(summaryOf(id));
}

/** What the service would answer the public at `path`. */
export async function readCopy(path) {
  const { pathname, searchParams } = new URL(path, location.href);
  const [, , , id, what, , section, player] = pathname.split("/");
  if (what === "players") return findIn(await withRosters(shown.summaries), searchParams.get("q"));
  if (what === "teams") return teamsOf(`${section}/${player}`);
  const summary = what === "report" && summaryOf(id);
  if (!summary) throw absent();
  reportsRead.add(summary);
  return reportOf(summary);
}
