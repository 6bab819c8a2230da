// The prize-giving: the award to read out now, the buttons that step on, and the running order.

import { Button, Check, Empty } from "../../shared/controls.js";
import { count } from "../../shared/format.js";
import { html, useState } from "../../shared/view.js";
import { Action, FormDialog, useDialogForm } from "../kit/forms.js";
import { Order } from "../kit/order.js";
import { openDialog } from "../kit/overlays.js";
import { Prompt } from "../kit/parts.js";
import { Failure, Loaded, useRead, useTask, write } from "../kit/service.js";
import { Award, RunningOrder, isToCome } from "./running-order.js";

function ChooseOrder({ api, sections }) {
  const form = useDialogForm({ order: sections.map(({ id }) => id) }, (body) =>
    write("PATCH", api, body),
  );
  return html`
    <${FormDialog} title="Order of sections" form=${form} action="Save the order">
      <${Order}
        label="First to last. Any that you remove come at the end."
        adding="Add"
        options=${new Map(sections.map(({ id, name }) => [id, name]))}
        chosen=${form.values.order}
        onChange=${(order) => form.set({ order })}
      />
    <//>
  `;
}

const Changed = ({ order: { changed, sections }, step }) =>
  changed.map(
    (call) => html`
      <${Prompt}
        key="${call.section}/${call.key}"
        tone="danger"
        actions=${html`<${Button} kind="small" onClick=${() => step("back", call)}>Understood<//>`}
      >
        <strong>An award that was called has changed, or is no longer certain. </strong>
        It was ${sections.find(({ id }) => id === call.section).name}, ${call.text}. The right one
        has yet to be called; the payout desk shows anything that must come back.
      <//>
    `,
  );

/** A section that has been begun is finished, though an earlier one has become certain since. */
function nextCall(calls, last) {
  const toCome = calls.filter(isToCome);
  return toCome.find(({ section }) => section === last?.section) ?? toCome[0];
}

function Now({ call, step, busy }) {
  const handOver = () => step("call", call, true);
  return html`
    <div class="call now">
      <p class="eyebrow soft">Just called · ${call.part.name}</p>
      <${Award} call=${call} />
      ${
        call.trophy &&
        (call.to_hand_over > 0
          ? html`<${Button} kind="small" icon="check" disabled=${busy} onClick=${handOver}>
              Record the hand-over
            <//>`
          : html`<p class="small soft">Handed over</p>`)
      }
      ${
        !call.part.public &&
        html`<p class="small soft">Not on the display: this section shows the public nothing.</p>`
      }
    </div>
  `;
}

function Nothing({ calls, sections }) {
  const skipped = calls.filter((call) => call.skipped).length;
  if (sections.some(({ waiting }) => waiting))
    return html`<p>Nothing more can be called yet. The list below says why.</p>`;
  return skipped > 0
    ? html`<p>All is called, but for ${count(skipped, "skipped award")} in the list below.</p>`
    : html`<p>
        ${calls.length > 0 ? "Every award has been called." : "There is nothing to call."}
      </p>`;
}

function Stepper({ tournament, api, source }) {
  const order = source.data;
  const [handOver, setHandOver] = useState(false);
  const task = useTask();
  // Until the order is read again, the buttons would repeat the step that was just taken.
  const [wrote, setWrote] = useState(0);
  const busy = task.busy || (source.behind && order.revision < wrote);
  const send = (...request) => task.run(async () => setWrote((await write(...request)).revision));
  const step = (action, { section, key }, hand_over = handOver) =>
    send("POST", `${api}/steps`, { action, section, key, hand_over });

  const calls = order.sections.flatMap((part) =>
    part.calls.map((call) => ({ ...call, part, section: part.id })),
  );
  const last = order.steps.at(-1);
  const now = calls.find((x) => x.called && x.section === last?.section && x.key === last.key);
  const next = nextCall(calls, last);
  const press = (action, call) => ({ disabled: busy || !call, onClick: () => step(action, call) });
  const choose = () => openDialog(ChooseOrder, { api, sections: order.sections });
  return html`
    <div class="no-print stack">
      <${Changed} order=${order} step=${step} />
      <section class="card stack stepper" aria-label="Calling">
        <div class="row step-buttons">
          <${Button} icon="back" ...${press("back", last)}>Back<//>
          <${Button} kind="primary" ...${press("call", next)}>Call next<//>
          <${Button} ...${press("skip", next)}>Skip<//>
        </div>
        <${Failure} problem=${task.problem} />
        <div class="calls" aria-live="polite">
          ${now && html`<${Now} call=${now} step=${step} busy=${busy} />`}
          <div class="call next">
            <p class="eyebrow soft">Next${next && ` · ${next.part.name}`}</p>
            ${next ? html`<${Award} call=${next} />` : html`<${Nothing} calls=${calls} sections=${order.sections} />`}
          </div>
        </div>
        <p class="small soft">
          ${calls.filter((call) => call.called).length} of ${calls.length} called
        </p>
      </section>
      <div class="row spread">
        <div>
          <${Check}
            label="Keep winners off the public pages until they are called"
            checked=${order.hold_back}
            disabled=${busy}
            onChange=${({ target }) => send("PATCH", api, { hold_back: target.checked })}
          />
          <${Check}
            label="Record each trophy as handed over when I call it"
            checked=${handOver}
            onChange=${() => setHandOver(!handOver)}
          />
        </div>
        <div class="row">
          ${
            tournament.calling &&
            html`<${Action}
              kind="small"
              icon="screen"
              work=${() => write("PATCH", api, { on_display: null })}
            >
              Clear the display
            <//>`
          }
          <${Button} kind="small" onClick=${choose}>Order of sections<//>
          <${Button} kind="small" icon="print" onClick=${() => print()}>Print<//>
        </div>
      </div>
    </div>
    <${RunningOrder} tournament=${tournament} sections=${order.sections} press=${press} />
  `;
}

export function PrizeGiving({ tournament }) {
  const api = `${tournament.api}/prize-giving`;
  const source = useRead(api, tournament.stamp);
  return html`
    <h1>Prize-giving<span class="print-only">: ${tournament.name}</span></h1>
    <${Loaded} source=${source}>
      ${({ sections }) =>
        sections.length > 0
          ? html`<${Stepper} tournament=${tournament} api=${api} source=${source} />`
          : html`<${Empty} title="No sections yet" />`}
    <//>
  `;
}
