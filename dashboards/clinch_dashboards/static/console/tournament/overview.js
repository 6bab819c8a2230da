// Every section at a glance, with what needs attention in each.

import { Button } from "../../shared/controls.js";
import { clock, count } from "../../shared/format.js";
import { entrant, roundOf } from "../../shared/report.js";
import { html } from "../../shared/view.js";
import { SimilarNames } from "../contests/names.js";
import { Importer } from "../files/import.js";
import { Prompt } from "../kit/parts.js";
import { Loaded, useRead } from "../kit/service.js";
import { sectionLink, tournamentLink } from "../routes.js";
import { Stage } from "../section/stage.js";

/** The tab on which each kind of attention is dealt with, if not the first. */
const TABS = {
  setbacks: "pending",
  overpaid: "payouts",
  at_risk: "payouts",
  no_players: "players",
  no_prizes: "prizes",
  notes: "awards",
  auto_lock_waits: "awards",
  playoff: "awards",
  awaiting_lock: "awards",
  to_pay: "payouts",
};

const CONTEST_TABS = { no_players: "entries", no_prizes: "settings" };

const ALARMS = ["damaged", "fault", "setbacks", "overpaid"];

const isAlarming = ({ attention }) => attention.some(({ code }) => ALARMS.includes(code));

const alarmsFirst = (sections) =>
  [...sections].sort((one, other) => isAlarming(other) - isAlarming(one));

const SectionCard = ({ section }) => html`
  <li class="card stack tight">
    <header class="row spread">
      <h2><a href=${sectionLink(section)}>${section.name}</a></h2>
      <${Stage} section=${section} />
    </header>
    <p class="soft small">
      ${[
        section.players !== null && count(section.players, entrant(section)),
        roundOf(section),
        section.lock_at && `locks at ${clock(section.lock_at)}`,
      ]
        .filter(Boolean)
        .join(" · ")}
    </p>
    ${
      section.attention.length === 0
        ? html`<p class="soft small">Nothing needs attention.</p>`
        : html`<ul class="attention plain">
            ${section.attention.map(
              ({ code, text }) =>
                html`<li class=${ALARMS.includes(code) ? "alarm" : null}>
                  ${
                    // Its text has a command to copy, and the section has no page to go to.
                    code === "damaged"
                      ? html`<p>${text}</p>`
                      : html`<a
                          href=${sectionLink(section, (section.contest && CONTEST_TABS[code]) || TABS[code])}
                          >${text}</a
                        >`
                  }
                </li>`,
            )}
          </ul>`
    }
  </li>
`;

export function Overview({ tournament }) {
  const source = useRead(`${tournament.api}/overview`, tournament.stamp);
  if (tournament.sections.length === 0) {
    return html`
      <h1 class="first-step">Bring in the players</h1>
      <${Importer} tournament=${tournament} />
    `;
  }
  const importing = tournamentLink(tournament.id, "import");
  return html`
    <header class="row spread">
      <h1>Overview</h1>
      <${Button} icon="upload" href=${importing}>Add or update sections<//>
    </header>
    <${Loaded} source=${source}>
      ${({ sections, contests, watches, attention }) => html`
        ${attention.map(({ text }) => html`<${Prompt} tone="danger">${text}<//>`)}
        ${contests.length > 0 && html`<${SimilarNames} tournament=${tournament} />`}
        ${watches
          .filter((watch) => watch.warning)
          .map(
            (watch) => html`
              <${Prompt}
                actions=${html`<${Button} kind="small" href=${importing}>Watched files<//>`}
              >
                <strong>${watch.path}: </strong>${watch.warning}
              <//>
            `,
          )}
        <ul class="cards plain">
          ${alarmsFirst([...sections, ...contests.map((each) => ({ ...each, contest: true }))]).map(
            (section) =>
              html`<${SectionCard}
                key=${section.id}
                section=${{ ...section, tournament: tournament.id }}
              />`,
          )}
        </ul>
      `}
    <//>
  `;
}
