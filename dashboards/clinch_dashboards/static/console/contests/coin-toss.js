// A coin toss between teams that are level on score and on every tiebreak.

import { Button } from "../../shared/controls.js";
import { html } from "../../shared/view.js";
import { Action, FormDialog, useDialogForm } from "../kit/forms.js";
import { Order } from "../kit/order.js";
import { openDialog } from "../kit/overlays.js";
import { changeContest } from "./reading.js";

function CoinToss({ section, names }) {
  const form = useDialogForm({ order: [] }, ({ order }) => {
    // The last needs no choosing.
    const rest = names.filter((name) => !order.includes(name));
    if (rest.length > 1) throw new Error("Put the teams in order, the winner first.");
    return changeContest(section.whole, section.id, ({ coin_toss: earlier = [] }) => ({
      coin_toss: [...earlier.filter((name) => !names.includes(name)), ...order, ...rest],
    }));
  });
  return html`
    <${FormDialog} title="Record a coin toss" form=${form} action="Record it">
      <${Order}
        label="The winner first"
        adding="Next team"
        options=${new Map(names.map((name) => [name, name]))}
        chosen=${form.values.order}
        onChange=${(order) => form.set({ order })}
      />
    <//>
  `;
}

/** `teams` are the ids of those that are level. */
export function CoinTossButton({ section, report, teams }) {
  const names = report.players.filter(({ id }) => teams.includes(id)).map(({ name }) => name);
  return html`<${Button} kind="small" onClick=${() => openDialog(CoinToss, { section, names })}>
    Record a coin toss
  <//>`;
}

export const CoinTosses = ({ section, contest: { coin_toss: order = [] } }) =>
  order.length > 0 &&
  html`
    <p>By coin toss, where they are level on everything: ${order.join(", then ")}.</p>
    <div>
      <${Action}
        kind="small"
        disabled=${section.locked}
        work=${() => changeContest(section.whole, section.id, () => ({ coin_toss: [] }))}
      >
        Take back the toss
      <//>
    </div>
  `;
