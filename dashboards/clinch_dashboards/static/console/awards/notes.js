// The report's messages, each with the ruling or the tab that answers it, or to dismiss.

import { Button } from "../../shared/controls.js";
import { clock, count } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { CoinTossButton } from "../contests/coin-toss.js";
import { Action } from "../kit/forms.js";
import { More, Prompt } from "../kit/parts.js";
import { Loaded, write } from "../kit/service.js";
import { reentryAnswers } from "../players/reentry.js";
import { HOLD_UPS } from "../results/hold-ups.js";
import { sectionLink } from "../routes.js";
import { useReview } from "../section/review.js";
import { isSpecial, openRuling, slotOf } from "./rulings.js";

/** These have their own place on the page. */
const SHOWN_ELSEWHERE = ["not_paired", ...HOLD_UPS];

const TABS = {
  prizes: [
    "check_class_setup",
    "fund_mismatch",
    "percent_mismatch",
    "lower_place_pays_more",
    "trophy_priority",
    "too_tangled",
  ],
  players: ["missing_age", "missing_grade", "rating_zero", "score_too_high"],
};

/** `[label, how the ruling's form starts]` for each ruling that answers the message. */
function answers({ code, players, prizes = [], amount }, { report, file }) {
  if (code === "trophy_tie" || code === "cash_tie") {
    // A playoff for first place has an offer of its own on this page.
    const offered = players.every((id) => report.tied_for_first?.includes(id));
    return [
      !offered && ["Record a playoff", { kind: "playoff", players }],
      ["Record a coin toss", { kind: "coin_toss", players }],
    ].filter(Boolean);
  }
  if (code === "trophy_doubled") {
    const own = ([list, rank]) =>
      !file.rulings.some((ruling) => ruling.list === list && ruling.rank === rank);
    const prize = slotOf(...(prizes.find(own) ?? prizes.at(-1)));
    return [["Give one to someone else", { kind: "give_prize", prize }]];
  }
  if (!code.startsWith("unawarded")) return [];
  const special = prizes.find(([list]) => isSpecial(file, list));
  const given = special ?? prizes.find(([, , kind]) => kind === "trophy");
  const cash = special ? 0 : Math.min(amount, report.unawarded_cash);
  return [
    given && [
      special ? "Name the winner" : "Give the trophy",
      { kind: "give_prize", prize: slotOf(...given) },
    ],
    cash > 0 && ["Assign the money", { kind: "assign_cash", amount: String(cash) }],
  ].filter(Boolean);
}

const act = (label, method, path, body) =>
  html`<${Action} kind="small" work=${() => write(method, path, body)}>${label}<//>`;

/** The buttons that answer a note with no form to fill in. */
export function quickAnswers(section, { key, code, players }) {
  const dismiss = (label) => act(label, "POST", `${section.api}/notes/${key}/dismiss`);
  if (code === "reentry") return reentryAnswers(section, players);
  if (code !== "no_show") return [dismiss("Dismiss")];
  const player = `${section.api}/players/${players[0]}`;
  return [act("They withdrew", "PATCH", player, { withdrawn: true }), dismiss("They did not")];
}

function Note({ message, ...props }) {
  const { section } = props;
  const tab = Object.keys(TABS).find((name) => TABS[name].includes(message.code));
  const actions = [
    section.contest &&
      message.code === "trophy_tie" &&
      html`<${CoinTossButton} teams=${message.players} ...${props} />`,
    ...(section.contest ? [] : answers(message, props)).map(
      ([label, start]) =>
        html`<${Button} kind="small" onClick=${() => openRuling(props, start)}>${label}<//>`,
    ),
    tab &&
      !section.contest &&
      html`<${Button} kind="small" href=${sectionLink(section, tab)}>Open the ${tab}<//>`,
    ...quickAnswers(section, message),
  ];
  return html`
    <div class=${message.audience === "director" ? "no-print" : null}>
      <${Prompt} actions=${!section.locked && actions}>
        ${message.text} <span class="no-print">${message.limit_note}</span>
      <//>
    </div>
  `;
}

const Dismissed = ({ section, notes }) => html`
  <div class="no-print">
    <${More} title=${count(notes.length, "dismissed note")}>
      <ul class="lines plain">
        ${notes.map(
          ({ key, text, dismissed }) => html`
            <li key=${key}>
              <div>
                ${text}
                <p class="soft small">Dismissed by ${dismissed.who}, ${clock(dismissed.at)}</p>
              </div>
              ${!section.locked && act("Bring back", "POST", `${section.api}/notes/${key}/restore`)}
            </li>
          `,
        )}
      </ul>
    <//>
  </div>
  ${notes
    .filter(({ audience }) => audience === "everyone")
    .map(({ key, text }) => html`<p key=${key} class="print-only">${text}</p>`)}
`;

export function Notes(props) {
  const show = (review) => {
    const notes = review.notes.filter(({ code }) => !SHOWN_ELSEWHERE.includes(code));
    const dismissed = notes.filter((note) => note.dismissed);
    return html`
      <div class="alerts stack tight">
        ${notes
          .filter((note) => !note.dismissed)
          .map((note) => html`<${Note} key=${note.key} message=${note} ...${props} />`)}
        ${dismissed.length > 0 && html`<${Dismissed} section=${props.section} notes=${dismissed} />`}
      </div>
    `;
  };
  return html`<${Loaded} source=${useReview(props.section)}>${show}<//>`;
}
