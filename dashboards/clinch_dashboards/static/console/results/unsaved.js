// Results that the service does not have: shown on every page until it does, or they are given up.

import { Button } from "../../shared/controls.js";
import { count, listed } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { Prompt } from "../kit/parts.js";
import { enterMatch } from "./match-pad.js";
import { discard, enter, isSignedOut, outbox } from "./outbox.js";
import { openResult } from "./pad.js";
import { gameName, resultName } from "./words.js";

function Refused({ entry }) {
  const { section, game, result, reason, refusal } = entry;
  const conflict = "stored" in refusal;
  const { stored, entered_by, version } = refusal;
  function insist() {
    const current = conflict ? { ...game, result: stored, entered_by, version } : game;
    if (conflict && game.games) return enterMatch(section, current, result, () => discard(entry));
    if (conflict && stored)
      return openResult({ section, game: current, result, onEntered: () => discard(entry) });
    discard(entry);
    return enter(section, current, result, { reason });
  }
  return html`
    <${Prompt}
      tone="danger"
      actions=${html`
        <${Button} kind="small" onClick=${() => discard(entry)}>
          ${conflict ? `Keep ${resultName(stored, game)}` : "Discard"}
        <//>
        <${Button} kind="small" onClick=${insist}>
          ${conflict ? `Change to ${resultName(result, game)}` : "Try again"}
        <//>
      `}
    >
      <p>
        <strong>Not saved: ${resultName(result, game)} </strong>for ${section.name},${" "}
        ${gameName(game)}.
      </p>
      <p>
        ${
          conflict && [stored].flat().some(Boolean)
            ? `${entered_by ?? "Someone else"} has entered ${resultName(stored, game)}.`
            : refusal.detail
        }
      </p>
    <//>
  `;
}

export function Unsaved() {
  const entries = outbox.use();
  const waiting = entries.filter(({ state }) => state === "waiting");
  return html`
    <div class="unsaved alerts stack tight no-print">
      ${
        waiting.length > 0 &&
        html`<${Prompt} tone="danger">
          <strong>${count(waiting.length, "result is", "results are")} not saved yet: </strong>
          ${listed(
            waiting.map(({ section, game }) => `${section.name} board ${game.board}`),
            6,
          )}.
          ${
            isSignedOut()
              ? " You are signed out. Tell the director, or sign in again on this device."
              : " This page keeps trying. If you close it, open it again on this device."
          }
        <//>`
      }
      ${entries
        .filter(({ state }) => state === "refused")
        .map((entry) => html`<${Refused} key=${entry.key} entry=${entry} />`)}
    </div>
  `;
}
