import { count } from "../../shared/format.js";
import { Icon } from "../../shared/icons.js";
import { html } from "../../shared/view.js";

/** Whether every result is in, that of any playoff too. */
export const isFinished = ({ state }) => state === "awaiting_lock" || state === "locked";

function describe({ contest, state, round, remaining_games: games }) {
  if (state === "locked") return ["final", "Final"];
  if (state === "awaiting_lock") return ["won", "To lock"];
  if (state === "playoff") return ["pending", "Playoff"];
  if (state === "in_progress" && contest) return ["out", "In progress"];
  if (state === "in_progress") return ["out", round ? `Round ${round}` : "Not paired"];
  return ["pending", `${count(games, "game")} left`];
}

/** How far a section has come, in a mark and a word or two. */
export function Stage({ section }) {
  if (!section.state) return null;
  const [status, words] = describe(section);
  const icon = { won: "clinched", out: "clock" }[status] ?? status;
  return html`<span class="status small ${status}"
    ><${Icon} name=${icon} /><span>${words}</span></span
  >`;
}
