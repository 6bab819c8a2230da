// The prize-giving's awards in the order in which they are called, to read from or to print.

import { Trophy } from "../../shared/awards.js";
import { Button } from "../../shared/controls.js";
import { count, listed, money, points } from "../../shared/format.js";
import { classes, html } from "../../shared/view.js";
import { More, Panel, Tag } from "../kit/parts.js";
import { awardsLink } from "./sure-awards.js";

const MOST_NAMED = 12;

export const isToCome = ({ called, skipped }) => !called && !skipped;

const Winner = ({ winner: { name, score, cash, members }, currency }) => html`
  <li>
    <strong><bdi>${name}</bdi></strong
    >${" "}
    <span class="soft">${score ? points(score) : "still playing"}</span>
    ${cash && html` · <span class="money">${money(cash, false, currency)}</span>`}
    ${members.length > 0 && html`<p class="small">${listed(members)}</p>`}
  </li>
`;

export function Award({ call: { title, trophy, winners, part } }) {
  const names = winners
    .map(({ name, cash }) => (cash ? `${name} (${money(cash, false, part.currency)})` : name))
    .join("; ");
  return html`
    <div class="called-award">
      <p>${title} ${trophy && html`<${Trophy} name=${trophy} beside=${title} />`}</p>
      ${
        winners.length > MOST_NAMED
          ? html`<div>
              <${More} title=${count(winners.length, "player")}><p class="small">${names}</p><//>
              <p class="small print-only">${names}</p>
            </div>`
          : html`<ul class="plain">
              ${winners.map((x) => html`<${Winner} key=${x.id} winner=${x} currency=${part.currency} />`)}
            </ul>`
      }
    </div>
  `;
}

const Line = ({ call, press }) => html`
  <li class=${classes(call.called && "called")}>
    <${Award} call=${call} />
    <div class="row no-print">
      ${call.skipped && html`<${Tag}>Skipped<//>`}
      ${
        call.called
          ? html`<${Tag}>${call.trophy && !call.to_hand_over ? "Handed over" : "Called"}<//>`
          : html`<${Button}
              kind="quiet small"
              aria-label="Call ${call.part.name}, ${call.title}"
              ...${press("call", call)}
            >
              Call
            <//>`
      }
    </div>
  </li>
`;

/** `press(action, call)` gives the properties of a button that takes that step. */
export const RunningOrder = ({ tournament, sections, press }) =>
  sections.map(
    (part) => html`
      <${Panel}
        key=${part.id}
        kind="running-order"
        title=${html`<a href=${awardsLink(tournament, part)}>${part.name}</a>`}
      >
        ${
          part.calls.length > 0
            ? html`<ol class="lines plain">
                ${part.calls.map(
                  (call) =>
                    html`<${Line}
                      key=${call.key}
                      call=${{ ...call, part, section: part.id }}
                      press=${press}
                    />`,
                )}
              </ol>`
            : html`<p class="soft">${part.waiting ? `Not yet. ${part.waiting}` : "No awards."}</p>`
        }
      <//>
    `,
  );
