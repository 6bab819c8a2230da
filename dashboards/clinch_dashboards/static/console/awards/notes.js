// The report's messages, each with the ruling or the tab that answers it.

import { Button } from "../../shared/controls.js";
import { html } from "../../shared/view.js";
import { Prompt } from "../kit/parts.js";
import { sectionLink } from "../routes.js";
import { isSpecial, openRuling, slotOf } from "./rulings.js";

/** These have their own place on the page. */
const SHOWN_ELSEWHERE = ["ruling", "rounds_assumed", "not_paired"];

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
  results: ["earlier_game_open"],
};

/** `[label, how the ruling's form starts]` for each ruling that answers the message. */
function answers({ code, players, prizes = [], amount }, { report, file }) {
  if (code === "trophy_tie" || code === "cash_tie") {
    return [
      ["Record a playoff", { kind: "playoff", players }],
      ["Record a coin toss", { kind: "coin_toss", players }],
    ];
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

function Note({ message, ...props }) {
  const { section } = props;
  const tab = Object.keys(TABS).find((name) => TABS[name].includes(message.code));
  const actions = [
    ...answers(message, props).map(
      ([label, start]) =>
        html`<${Button} kind="small" onClick=${() => openRuling(props, start)}>${label}<//>`,
    ),
    ...(tab
      ? [html`<${Button} kind="small" href=${sectionLink(section, tab)}>Open the ${tab}<//>`]
      : []),
  ];
  return html`
    <div class=${message.audience === "director" ? "no-print" : null}>
      <${Prompt} actions=${!section.locked && actions.length > 0 && actions}>${message.text}<//>
    </div>
  `;
}

export const Notes = (props) => html`
  <div class="alerts stack tight">
    ${props.report.messages
      .filter(({ code }) => !SHOWN_ELSEWHERE.includes(code))
      .map((message) => html`<${Note} key=${message.text} message=${message} ...${props} />`)}
  </div>
`;
