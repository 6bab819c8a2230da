// What the sections share: the currency, a fund based on all their entries, and one announcement.

import { Button, Check, Notice } from "../../shared/controls.js";
import { listed, money } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { Action, Amount, Form, Select, Whole, useForm } from "../kit/forms.js";
import { openDialog, toast } from "../kit/overlays.js";
import { Figures, More, Panel, Prompt } from "../kit/parts.js";
import { Loaded, useRead, write } from "../kit/service.js";
import { basedOnOf, draftOf } from "./draft.js";
import { EventAnnouncement } from "./event-announcement.js";
import { currencyOptions, percentPaid } from "./fund-words.js";

function OwnCurrency({ section }) {
  const work = () => write("PATCH", section.api, { currency: null });
  return html`<${Prompt} actions=${html`<${Action} kind="small" work=${work}>Use the event’s<//>`}>
    ${section.name} has a currency of its own: ${section.currency}.
  <//>`;
}

function Currency({ tournament }) {
  const form = useForm({ currency: tournament.currency ?? "" }, async (body) => {
    await write("PATCH", tournament.api, body);
    toast("The currency is saved.");
  });
  const { currency } = form.values;
  const apart = tournament.sections.filter(
    (each) => each.currency && each.currency !== tournament.currency && !each.locked,
  );
  return html`
    <${Form} form=${form} action="Save the currency">
      <${Select}
        label="Amounts are in"
        hint="Shown like this: ${money(1500, false, currency || null)}. Nothing is converted."
        options=${currencyOptions(tournament.currency)}
        ...${form.field("currency")}
      />
      ${tournament.currency && apart.map((section) => html`<${OwnCurrency} key=${section.id} section=${section} />`)}
    <//>
  `;
}

const WAYS = {
  "": "As each section says",
  goal: "Based on the entries of the whole event",
  percent: "Paid at a percentage",
};

const Goal = ({ form }) => html`
  <div class="fields pairs">
    <${Amount} label="Based on entries" required ...${form.field("goal")} />
    <${Amount}
      label="Percentage guaranteed"
      placeholder="None"
      ...${form.field("guaranteed_percent")}
    />
  </div>
  <${Check} label="More entries than that raise the prizes" ...${form.check("raised")} />
`;

function BasedOn({ tournament, basedOn }) {
  const saved = draftOf({ rules: { based_on: basedOn } }).basedOn;
  const form = useForm({ goal: "", percent: "", ...saved }, async (values) => {
    await write("PATCH", tournament.api, { based_on: basedOnOf(values) });
    toast("The prize fund is saved.");
  });
  const { way } = form.values;
  const rare = ["entries", "event_fund", "reentry_weight", "guaranteed_places", "class_only"];
  return html`
    <${Form} form=${form} action="Save the fund">
      <${Select} label="The prizes are" options=${WAYS} ...${form.field("way")} />
      ${way === "goal" && html`<${Goal} form=${form} />`}
      ${way === "percent" && html`<${Amount} label="Percentage paid" ...${form.field("percent")} />`}
      ${
        way &&
        html`<${More} title="More" open=${rare.some((name) => saved[name])}>
          ${
            way === "goal" &&
            html`<div class="fields pairs">
              <${Amount}
                label="Actual entries"
                placeholder="Count them"
                ...${form.field("entries")}
              />
              <${Amount}
                label="Whole fund"
                placeholder="Add it up"
                ...${form.field("event_fund")}
              />
              <${Amount}
                label="A re-entry counts as"
                placeholder="1"
                ...${form.field("reentry_weight")}
              />
            </div>`
          }
          <${Whole}
            label="Top places guaranteed in each section"
            placeholder="0"
            ...${form.field("guaranteed_places")}
          />
          <${Check} label="Scale the class prizes only" ...${form.check("class_only")} />
        <//>`
      }
    <//>
  `;
}

function Counted({ tournament, setup: { terms, percent_paid: percent, apart, outside } }) {
  const named = (ids) =>
    tournament.sections.filter(({ id }) => ids.includes(id)).map(({ name }) => name);
  const names = named(apart.filter((id) => !outside.includes(id)));
  const counted = tournament.sections.filter(({ id }) => !outside.includes(id));
  const halved = terms.goal && Number(percent) === 50 && terms.entries / terms.goal < 0.5;
  return html`
    <${Figures}
      figures=${[
        terms.goal && ["Entries", `${terms.entries} of ${terms.goal}`],
        ["Prizes are paid at", percentPaid(percent)],
        terms.event_fund && ["Advertised", money(terms.event_fund, false, tournament.currency)],
      ]}
    />
    ${
      halved &&
      Number(terms.guaranteed_percent) !== 50 &&
      html`<p class="soft small">A fund of over $500 pays at least half (US Chess rule 32C4).</p>`
    }
    ${
      terms.goal &&
      counted.length > 1 &&
      html`<p class="soft small">
        In the fund: ${listed(counted.map(({ name }) => name))}. A side event, such as a blitz, is
        taken out on its Prizes tab.
      </p>`
    }
    ${outside.length > 0 && html`<p class="soft small">Outside the fund: ${listed(named(outside))}.</p>`}
    ${
      names.length > 0 &&
      html`<${Notice} tone="warning">
        These have a based-on of their own, which comes first: ${listed(names)}.
      <//>`
    }
  `;
}

export function EventFund({ tournament }) {
  const source = useRead(`${tournament.api}/setup`, tournament.stamp);
  const paste = () => openDialog(EventAnnouncement, { tournament });
  return html`
    <h1>Prize fund</h1>
    <div class="columns">
      <${Panel} title="One fund for all sections">
        <${Loaded} source=${source}>
          ${(setup) => html`
            ${setup.terms && html`<${Counted} tournament=${tournament} setup=${setup} />`}
            <${BasedOn} tournament=${tournament} basedOn=${setup.based_on} />
          `}
        <//>
      <//>
      <div class="stack">
        <${Panel} title="The whole event's announcement">
          <p class="soft small">Paste it once, and each section gets its own prizes.</p>
          <${Button} disabled=${tournament.sections.length === 0} onClick=${paste}>
            Paste the announcement
          <//>
        <//>
        <${Panel} title="Currency"><${Currency} tournament=${tournament} /><//>
      </div>
    </div>
  `;
}
