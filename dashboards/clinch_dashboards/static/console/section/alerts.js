// What needs the director now, on whichever tab they are, each with the button that answers it.

import { Button, useShowMore } from "../../shared/controls.js";
import { clock, namesOf } from "../../shared/format.js";
import { entrant, grouped } from "../../shared/report.js";
import { html } from "../../shared/view.js";
import { Playoff } from "../awards/playoff.js";
import { Action, FormDialog, Whole, useDialogForm } from "../kit/forms.js";
import { openDialog } from "../kit/overlays.js";
import { Prompt } from "../kit/parts.js";
import { useRead, write } from "../kit/service.js";
import { useHasDraft } from "../prizes/unsaved.js";
import { HoldUps } from "../results/hold-ups.js";
import { sectionLink, tournamentLink } from "../routes.js";
import { ChangedAwards } from "./lock.js";
import { useReview } from "./review.js";

const Change = ({ section, to, children }) =>
  html`<${Action} kind="small" work=${() => write("PATCH", section.api, to)}>${children}<//>`;

function RoundsDialog({ section }) {
  const form = useDialogForm({ rounds: section.round + 1 }, (body) =>
    write("PATCH", section.api, body),
  );
  return html`
    <${FormDialog} title="How many rounds?" form=${form} action="Save">
      <${Whole} label="Number of rounds" required ...${form.field("rounds")} />
    <//>
  `;
}

const Rounds = ({ section }) => html`
  <${Prompt}
    actions=${html`
      <${Change} section=${section} to=${{ rounds: section.round }}>Yes, it is the last<//>
      <${Button} kind="small" onClick=${() => openDialog(RoundsDialog, { section })}>
        No, there are more
      <//>
    `}
  >
    <strong>Is round ${section.round} the last? </strong>Until you say, nothing can be clinched,
    paid or locked.
  <//>
`;

const Unpaired = ({ section, message }) => html`
  <${Prompt}
    actions=${html`
      <${Button} kind="small" href=${sectionLink(section, "pairings")}>Pair them<//>
      <${Change} section=${section} to=${{ fully_paired: true }}>They are not playing<//>
    `}
  >
    ${message.text}
  <//>
`;

const NextRound = ({ section }) => html`
  <${Prompt}
    tone="info"
    actions=${html`<${Button} kind="small" href=${tournamentLink(section.tournament, "import")}>
      Import the pairings
    <//>`}
  >
    Round ${section.round} is complete. Prizes are worked out once round ${section.rounds} is
    paired.
  <//>
`;

const OverLimit = ({ section }) => html`
  <${Prompt}
    tone="info"
    actions=${html`
      <${Change} section=${section} to=${{ clinch_limit: "all" }}>Lift the limit<//>
      <${Change} section=${section} to=${{ clinch_limit: section.remaining_games }}>
        Raise it to ${section.remaining_games}
      <//>
      ${section.whole.sections.length > 1 && html`<${Change} section=${section.whole} to=${{ clinch_limit: "all" }}>Lift it in every section<//>`}
    `}
  >
    You need not wait: clinches can be worked out with all ${section.remaining_games} games open.
  <//>
`;

/** A contest has no limit of its own. */
function SectionsOverLimit({ section: { whole, contest } }) {
  const over = whole.sections.filter(
    ({ id, state }) => state === "over_limit" && contest.sections.includes(id),
  );
  async function lift() {
    for (const { api } of over) await write("PATCH", api, { clinch_limit: "all" });
  }
  return (
    over.length > 0 &&
    html`<${Prompt}
      tone="info"
      actions=${html`<${Action} kind="small" work=${lift}>Lift the limit<//>`}
    >
      You need not wait: only the clinch limit of ${namesOf(over, 4)} holds this up.
    <//>`
  );
}

function Cause({ setbacks }) {
  const [{ why, at }] = setbacks;
  const [shown, more] = useShowMore(setbacks, 6);
  return html`
    <p>${`${clock(at)}: ${why}`}</p>
    <ul class="bullets flowing">
      ${shown.map(({ text }) => html`<li>${text}</li>`)}
    </ul>
    ${more}
  `;
}

const Causes = ({ setbacks }) =>
  [...grouped(setbacks, ({ version }) => version)].map(
    ([version, each]) => html`<${Cause} key=${version} setbacks=${each} />`,
  );

function Setbacks({ section, setbacks }) {
  const latest = Math.max(...setbacks.map(({ id }) => id));
  const dismiss = () => write("DELETE", `${section.api}/setbacks?through=${latest}`);
  return html`
    <${Prompt}
      tone="danger"
      actions=${html`<${Action} kind="small" work=${dismiss}>I have seen this<//>`}
    >
      <strong>What some ${entrant(section)}s were sure of has been undone</strong>
      <${Causes} setbacks=${setbacks} />
    <//>
  `;
}

const Unconfirmed = ({ section, setbacks }) => html`
  <${Prompt}>
    <strong
      >What some ${entrant(section)}s were sure of has not been proved again since a change. </strong
    >It may well still hold, and this notice goes by itself once that is known.
    <${Causes} setbacks=${setbacks} />
  <//>
`;

const Waiting = ({ section }) =>
  section.state === "playoff"
    ? "The awards will not lock by themselves until the playoff has a result."
    : html`The awards will not lock by themselves while${" "}
        <a href=${sectionLink(section, "awards")}>the report has notes</a>. Answer or dismiss each
        one.`;

/** With no time `at`, the lock is waiting. */
const AutoLock = ({ section, at }) => html`
  <${Prompt}
    tone=${at ? "info" : "warning"}
    actions=${html`<${Change} section=${section} to=${{ auto_lock_minutes: null }}>
      Turn that off
    <//>`}
  >
    ${
      at
        ? html`The awards will lock by themselves at <strong>${clock(at)}</strong>. A correction
            restarts the clock.`
        : html`<${Waiting} section=${section} />`
    }
  <//>
`;

function BareScores({ section }) {
  const players = useRead(section.api, section.written).data?.section.players;
  return (
    players?.some((player) => Number(player.score) > 0) &&
    html`<${Prompt}
      tone="info"
      actions=${html`<${Change} section=${section} to=${{ fully_paired: true }}>
        The scores are final
      <//>`}
    >
      This section has scores and no games. If the scores are final, say so to get the awards.
    <//>`
  );
}

const ToPrizes = ({ section, tone, children }) => html`
  <${Prompt}
    tone=${tone}
    actions=${html`<${Button}
      kind="small"
      href=${sectionLink(section, section.contest ? "settings" : "prizes")}
    >
      Open the prizes
    <//>`}
  >
    ${children}
  <//>
`;

export function Alerts({ section, tab }) {
  const review = useReview(section).data ?? {};
  const { setbacks = [], unconfirmed = [], changes, lock_at, auto_lock_waits } = review;
  const drafting = useHasDraft(section.id);
  const { state, locked, round, awards } = section;
  const message = (code) => section.messages?.find((each) => each.code === code);
  const unpaired = tab !== "pairings" && message("not_paired");
  const early =
    !section.contest && state === "in_progress" && !["players", "pairings"].includes(tab);
  const bare = early && !round;
  const between = early && round > 0 && round < section.rounds && !section.remaining_games;
  const prizeless = !locked && section.no_prizes && !awards?.length;
  const aboutPrizes = drafting
    ? html`<${ToPrizes} section=${section}>Your changes to the prizes are not saved yet.<//>`
    : prizeless && html`<${ToPrizes} section=${section} tone="info">There are no prizes yet.<//>`;
  return html`
    <div class="alerts stack tight no-print">
      ${setbacks.length > 0 && html`<${Setbacks} section=${section} setbacks=${setbacks} />`}
      ${unconfirmed.length > 0 && html`<${Unconfirmed} section=${section} setbacks=${unconfirmed} />`}
      ${
        (!locked || ["awards", "payouts"].includes(tab)) &&
        changes?.length > 0 &&
        html`<${ChangedAwards}
          key=${locked}
          changes=${changes}
          relocked=${locked}
          folded=${locked || changes.length > 6}
        />`
      }
      ${message("rounds_assumed") && html`<${Rounds} section=${section} />`}
      <${HoldUps} section=${section} tab=${tab} notes=${review.notes} />
      ${unpaired && html`<${Unpaired} section=${section} message=${unpaired} />`}
      ${bare && html`<${BareScores} section=${section} />`}
      ${between && html`<${NextRound} section=${section} />`}
      ${state === "over_limit" && html`<${section.contest ? SectionsOverLimit : OverLimit} section=${section} />`}
      ${section.playoff && html`<${Playoff} section=${section} />`}
      ${(lock_at || auto_lock_waits) && html`<${AutoLock} section=${section} at=${lock_at} />`}
      ${tab !== "prizes" && aboutPrizes}
    </div>
  `;
}
