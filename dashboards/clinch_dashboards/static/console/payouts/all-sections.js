// One desk for the whole tournament: a player gives their name, and need not know their section.

import { Banner } from "../../shared/awards.js";
import { Empty, Notice } from "../../shared/controls.js";
import { listed, namesOf } from "../../shared/format.js";
import { useFetched, useSettled } from "../../shared/hooks.js";
import { grouped } from "../../shared/report.js";
import { html, useState } from "../../shared/view.js";
import { CHECK_AWARDS } from "../awards/table.js";
import { Panel } from "../kit/parts.js";
import { SearchBox } from "../kit/search.js";
import { Loaded, TYPING_PAUSE, useRead } from "../kit/service.js";
import { sectionLink, tournamentLink } from "../routes.js";
import { Accounts, Doubts } from "./accounts.js";
import { Overpaid } from "./overpaid.js";
import { useSheet } from "./reading.js";
import { mayHaveTooMuch } from "./words.js";

const MOST_SECTIONS = 5;

/** So many that the service may have left some out. */
const MANY_PLAYERS = 20;

/** Calls its child with the section's payout sheet. */
const SheetPanel = ({ section, children }) => html`
  <${Panel} title=${html`<a href=${sectionLink(section, "payouts")}>${section.name}</a>`}>
    <${Loaded} source=${useSheet(section)}>${children}<//>
  <//>
`;

function Matches({ section, matches }) {
  const ids = new Set(matches.map(({ id }) => id));
  function show(sheet) {
    const players = sheet.players.filter(({ id }) => ids.has(id));
    const others = matches.filter((match) => !players.some(({ id }) => id === match.id));
    return html`
      ${
        players.length > 0 &&
        html`
          <${Banner} report=${sheet} quiet />
          <${Doubts} section=${section} sheet=${sheet} />
          <${Overpaid} players=${players.filter(mayHaveTooMuch)} />
          <${Accounts} section=${section} sheet=${sheet} players=${players} />
        `
      }
      ${others.length > 0 && html`<p class="soft">Nothing to collect now: ${namesOf(others, 6)}.</p>`}
    `;
  }
  return html`<${SheetPanel} section=${section}>${show}<//>`;
}

function Found({ tournament, players, teams }) {
  const matches = grouped([...players, ...teams], ({ section, contest }) => section ?? contest);
  const sections = tournament.all.filter(({ id }) => matches.has(id));
  if (sections.length === 0) return html`<${Empty} icon="search" title="No such player" />`;
  const panel = (section) =>
    html`<${Matches} key=${section.id} section=${section} matches=${matches.get(section.id)} />`;
  return html`
    <p class="small">
      <strong>${CHECK_AWARDS} </strong>
      ${
        (sections.length > MOST_SECTIONS || players.length > MANY_PLAYERS) &&
        "There may be more matches than these: type more of the name."
      }
    </p>
    ${sections.slice(0, MOST_SECTIONS).map(panel)}
  `;
}

function ToGiveBack({ section }) {
  function show(sheet) {
    const players = sheet.players.filter(mayHaveTooMuch);
    return html`
      <${Overpaid} players=${players} />
      <${Accounts} section=${section} sheet=${sheet} players=${players} />
    `;
  }
  return html`<${SheetPanel} section=${section}>${show}<//>`;
}

const everyLine = ({ sections, contests }) => [...sections, ...contests];

const needing = (sections, ...codes) =>
  sections.filter(({ attention }) => attention.some(({ code }) => codes.includes(code)));

function Waiting({ tournament, overview }) {
  const line = ({ attention, ...section }) => html`
    <li key=${section.id}>
      <a href=${sectionLink({ ...section, tournament: tournament.id }, "payouts")}>
        <strong>${section.name}</strong>
      </a>
      <span class="small">${attention.find(({ code }) => code === "to_pay").text}</span>
    </li>
  `;
  function show(found) {
    const sections = everyLine(found);
    const due = needing(sections, "to_pay");
    const overpaid = new Set(needing(sections, "overpaid", "at_risk").map(({ id }) => id));
    return html`
      ${
        due.length > 0
          ? html`<${Panel} title="Still to collect">
              <ul class="lines plain">
                ${due.map(line)}
              </ul>
            <//>`
          : html`<${Empty} icon="clock" title="Nobody can collect just now" />`
      }
      ${tournament.all
        .filter(({ id }) => overpaid.has(id))
        .map((section) => html`<${ToGiveBack} key=${section.id} section=${section} />`)}
    `;
  }
  return html`<${Loaded} source=${overview}>${show}<//>`;
}

/** Else a winner whom the desk cannot find would be told that they have won nothing. */
function LeftOut({ tournament, sections }) {
  const names = sections.filter(({ state }) => !state).map(({ name }) => name);
  return (
    names.length > 0 &&
    html`<${Notice} tone="danger">
      Winners in ${listed(names)} are left out.${" "}
      <a href=${tournamentLink(tournament.id)}>The overview says why</a>.
    <//>`
  );
}

export function AllPayouts({ tournament }) {
  const [typed, setTyped] = useState("");
  const name = useSettled(typed.trim(), TYPING_PAUSE);
  const path = `${tournament.api}/players?${new URLSearchParams({ q: name })}`;
  const source = useFetched(name ? path : null, tournament.revision);
  const overview = useRead(`${tournament.api}/overview`, tournament.stamp);
  return html`
    <h1>Payout desk</h1>
    <${LeftOut}
      tournament=${tournament}
      sections=${overview.data ? everyLine(overview.data) : []}
    />
    <${SearchBox}
      label=${tournament.contests.length > 0 ? "Find a player or team" : "Find a player in any section"}
      value=${typed}
      onChange=${setTyped}
    />
    ${
      name
        ? html`<${Loaded} source=${source} label="Searching…">
            ${(found) => html`<${Found} tournament=${tournament} ...${found} />`}
          <//>`
        : html`<${Waiting} tournament=${tournament} overview=${overview} />`
    }
  `;
}
