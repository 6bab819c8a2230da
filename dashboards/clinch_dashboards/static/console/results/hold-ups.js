// What keeps prizes from being worked out, or puts them in doubt, with the buttons that mend it.

import { Button } from "../../shared/controls.js";
import { html } from "../../shared/view.js";
import { Action } from "../kit/forms.js";
import { toast } from "../kit/overlays.js";
import { Prompt } from "../kit/parts.js";
import { useRead, write } from "../kit/service.js";
import { reentryAnswers } from "../players/reentry.js";
import { sectionLink } from "../routes.js";
import { byBoard } from "./matches.js";

export const postpone = (section, { round, board }, postponed = true) =>
  write("PUT", `${section.api}/rounds/${round}/boards/${board}/postponed`, { postponed });

const toTab = (section, tab, label) =>
  html`<${Button} kind="small" href=${sectionLink(section, tab)}>${label}<//>`;

function ImpossibleScores({ section, text }) {
  const { data } = useRead(`${section.api}/boards`, section.written);
  async function double() {
    await write("PATCH", section.api, { games_per_round: 2 });
    toast("Byes keep their points. A full bye is now worth 2, so check them in Pairings.", "info");
  }
  const actions = [
    data?.games_per_round === 1 &&
      html`<${Action} kind="small" work=${double}>This section has two games a round<//>`,
    toTab(section, "players", "Correct a score"),
  ];
  return html`<${Prompt} tone="danger" actions=${actions}>${text}<//>`;
}

function EarlierGames({ section, text, tab }) {
  const { data } = useRead(`${section.api}/boards`, section.written);
  const unmarked = byBoard(data?.earlier ?? []).filter(({ postponed }) => !postponed);
  // One round at a time, since a round robin's later ones may simply not have begun.
  const boards = unmarked.filter(({ round }) => round === unmarked[0].round);
  async function postponeAll() {
    for (const board of boards) await postpone(section, board);
  }
  const actions = [
    tab !== "results" && toTab(section, "results", "Enter the result"),
    boards.length > 0 &&
      html`<${Action} kind="small" work=${postponeAll}>
        ${boards.length > 1 ? "They are" : "It is"} postponed
      <//>`,
  ];
  return html`<${Prompt} actions=${actions}>${text}<//>`;
}

const PROMPTS = {
  scores_impossible: ImpossibleScores,
  earlier_game_open: EarlierGames,
  reentry: ({ section, text, players }) =>
    html`<${Prompt} actions=${reentryAnswers(section, players)}>${text}<//>`,
};

export const HOLD_UPS = Object.keys(PROMPTS);

/** `notes` are those of the section's review. */
export const HoldUps = ({ section, tab, notes = [] }) =>
  !section.locked &&
  notes
    .filter(({ code }) => code in PROMPTS)
    .map(
      ({ key, code, text, players }) =>
        html`<${PROMPTS[code]} key=${key} ...${{ section, tab, text, players }} />`,
    );
