// A contest's terms in words, with the button that changes them.

import { Button } from "../../shared/controls.js";
import { count, listed, money } from "../../shared/format.js";
import { contestRule } from "../../shared/teams.js";
import { html } from "../../shared/view.js";
import { openDialog } from "../kit/overlays.js";
import { EditContest } from "./editor.js";

/** `contest` is from the tournament's set-up, and `section` is its live counterpart. */
export function Terms({ section, contest }) {
  const { least = 1, mixed, max_average_rating: cap, cash = [], trophies = [] } = contest;
  const tournament = section.whole;
  const sections = tournament.sections
    .filter(({ id }) => contest.sections?.includes(id))
    .map(({ name }) => name);
  const prizes = [
    cash.length > 0 &&
      `Cash: ${listed(
        cash.map((amount) => money(amount)),
        6,
      )}.`,
    trophies.length > 0 && `${count(trophies.length, "trophy", "trophies")}.`,
  ].filter(Boolean);
  const rules = [
    contestRule({ ...contest, sections }),
    !contest.sections && "All sections count together.",
    mixed ? "One of the two is tagged women." : least > 1 && `A team needs ${least} players.`,
    cap != null && `Their mean rating is at most ${cap}.`,
  ].filter(Boolean);
  return html`
    <p class="soft">${rules.join(" ")}</p>
    <p>${prizes.join(" ") || "No prizes yet."}</p>
    <div>
      <${Button}
        kind="small"
        icon="edit"
        aria-label="Edit ${contest.name}"
        disabled=${section.locked}
        onClick=${() => openDialog(EditContest, { tournament, contest })}
      >
        Edit
      <//>
    </div>
  `;
}
