// The fund splitter: from a total and percentages to amounts, as one types.

import { Field } from "../../shared/controls.js";
import { money, ordinal } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { Amount, FormDialog, causeOf, useDialogForm } from "../kit/forms.js";
import { Figures } from "../kit/parts.js";
import { useAnswer } from "../kit/service.js";

const Shares = ({ amounts, percents, total }) => html`
  <${Figures}
    kind="ledger summed"
    figures=${[
      ...amounts.map((amount, index) => [
        `${ordinal(index + 1)}, ${Number(percents[index])}%`,
        money(amount),
      ]),
      ["Total", money(total)],
    ]}
  />
`;

export function Splitter({ name, onUse }) {
  const form = useDialogForm({ fund: "", shares: "50/30/20" }, () =>
    onUse(data.amounts.map((amount) => amount.replace(/\.00$/, ""))),
  );
  const { fund, shares } = form.values;
  const { data, problem, behind } = useAnswer(
    "/api/split",
    fund && shares ? { fund, shares } : null,
  );
  const faulty = problem && (problem.body.place === "fund" ? "fund" : "shares");
  const field = (each) => ({ ...form.field(each), error: each === faulty && causeOf(problem) });
  const amounts = problem ? null : data?.amounts;
  return html`
    <${FormDialog}
      title="Split a fund for ${name}"
      form=${form}
      action="Use these amounts"
      disabled=${!amounts || behind}
    >
      <div class="fields pairs">
        <${Amount} label="Fund" ...${field("fund")} />
        <${Field} label="Shares" ...${field("shares")} />
      </div>
      <div aria-live="polite">${amounts && html`<${Shares} ...${data} />`}</div>
      <p class="soft small">
        Shares that do not add up to 100 are rescaled. Each amount is rounded down, and what that
        leaves goes to the top place.
      </p>
    <//>
  `;
}
