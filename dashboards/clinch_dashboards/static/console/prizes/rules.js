// The rules by which the lists are paid. Each group is folded away until it is in use.

import { Button, Check, Field } from "../../shared/controls.js";
import { html } from "../../shared/view.js";
import { Amount, Select, Whole, bindings } from "../kit/forms.js";
import { More, Panel } from "../kit/parts.js";
import { isBlank, numberedBy } from "./draft.js";
import { Faults } from "./faults.js";
import { Tiebreaks } from "./tiebreaks.js";

export const TIES = {
  pool: "Pool and split evenly (US Chess)",
  rank: "By tiebreak, with no sharing",
  lowest_rated: "To the lowest rated, with no sharing",
  hort: "Hort: half by tiebreak, half shared",
};

// The blank choice is the default.
const OPTIONS = {
  ties: { "": TIES.pool, rank: TIES.rank, hort: TIES.hort },
  playoff: {
    "": "None: tiebreaks decide",
    2: "The top two on tiebreak",
    all: "All who are tied",
  },
  rounding: {
    "": "Up to the cent",
    up_whole: "Up to a whole unit",
    down_cent: "Down to the cent",
    down_whole: "Down to a whole unit",
  },
  odd_units: { "": "Stays with the organiser", tiebreak: "Goes to the best tiebreak" },
  excess: { "": "Floats down the standings", tie_only: "Goes only to those tied" },
  trophy_order: { "": "Highest class first", first_prizes_first: "First prizes first" },
  way: {
    "": "Guaranteed in full",
    goal: "Based on a number of entries",
    percent: "Paid at a percentage",
  },
};

const Choice = ({ form, name, ...rest }) =>
  html`<${Select} options=${OPTIONS[name]} ...${form.field(name)} ...${rest} />`;

function BasedOn({ form, inherits }) {
  const { way } = form.values;
  return html`
    <${Choice}
      form=${form}
      name="way"
      label="The fund is"
      options=${{ ...OPTIONS.way, ...(inherits && { "": "Part of the event's fund" }) }}
    />
    ${
      way === "goal" &&
      html`
        <div class="fields pairs">
          <${Amount} label="Based on entries" ...${form.field("goal")} />
          <${Amount} label="Actual entries" placeholder="Count them" ...${form.field("entries")} />
        </div>
        <${Amount}
          label="Percentage guaranteed"
          placeholder="None"
          hint="The least part of every prize that is paid."
          ...${form.field("guaranteed_percent")}
        />
        <${Amount}
          label="A re-entry counts as"
          placeholder="1"
          ...${form.field("reentry_weight")}
        />
        <${Check} label="More entries raise the prizes" ...${form.check("raised")} />
        <${Amount}
          label="Fund of the whole event"
          placeholder="This section's"
          hint="Over $500, at least half of each prize is paid (rule 32C4)."
          ...${form.field("event_fund")}
        />
      `
    }
    ${way === "percent" && html`<${Amount} label="Percentage paid" ...${form.field("percent")} />`}
    ${
      way &&
      html`
        <${Whole}
          label="Top places guaranteed"
          placeholder="0"
          ...${form.field("guaranteed_places")}
        />
        <${Check} label="Scale the class prizes only" ...${form.check("class_only")} />
      `
    }
  `;
}

/** `preview` is what the service makes of the draft, where it has said. */
export function Rules({ section, draft, inherits, faults, preview, onChange }) {
  const bound = (part, at) =>
    bindings(
      draft[part],
      (changes) => onChange({ [part]: { ...draft[part], ...changes } }),
      (name) => faults.error(`${at}.${name}`),
    );
  const form = bound("rules", "rules");
  const uses = (...names) => names.some((name) => draft.rules[name]);
  const asksAge = draft.lists.some((list) => !isBlank(list.min_age) || !isBlank(list.max_age));
  return html`
    <${Panel} title="Rules" kind="rules">
      <${More}
        title="Fund and based-on"
        open=${uses("advertised_fund", "clear_winner_bonus") || Boolean(draft.basedOn.way)}
      >
        <div class="fields pairs">
          <${Amount} label="Advertised fund" ...${form.field("advertised_fund")} />
          <${Amount} label="Clear winner bonus" ...${form.field("clear_winner_bonus")} />
        </div>
        ${
          uses("clear_winner_bonus", "bonus_on_tie") &&
          html`<${Check}
            label="After a tie for first, the bonus goes to the playoff's winner or the best tiebreak"
            ...${form.check("bonus_on_tie")}
          />`
        }
        <${Faults} faults=${faults.within("rules.").filter(({ tone }) => tone === "warning")} />
        <${BasedOn} form=${bound("basedOn", "rules.based_on")} inherits=${inherits} />
      <//>
      <${More}
        title="Ties, playoff and rounding"
        open=${uses("ties", "playoff", "least_share", "rounding", "odd_units")}
      >
        <${Choice} form=${form} name="ties" label="Tied players' cash" />
        <${Choice}
          form=${form}
          name="playoff"
          label="Playoff for first place"
          hint=${uses("playoff") && "It decides what tiebreaks would. Shared cash stays shared."}
        />
        ${
          uses("playoff") &&
          html`<${Check} label="Only on a perfect score" ...${form.check("perfect_only")} />`
        }
        <${Amount}
          label="Least share"
          placeholder="None"
          hint="Rather than pay less, the best on tiebreak share the prize."
          ...${form.field("least_share")}
        />
        <${Choice} form=${form} name="rounding" label="Round shares" />
        ${
          draft.rules.rounding?.startsWith("down") &&
          html`<${Choice} form=${form} name="odd_units" label="What rounding leaves" />`
        }
      <//>
      <${More}
        title="Limits and withdrawals"
        open=${uses("unrated_limit", "excess", "include_withdrawn")}
      >
        <${Amount}
          label="Limit for unrated players"
          placeholder="None"
          hint="One player's own limit is set in the Players tab."
          ...${form.field("unrated_limit")}
        />
        <${Choice} form=${form} name="excess" label="What a limit withholds" />
        <${Check} label="Withdrawn players may win prizes" ...${form.check("include_withdrawn")} />
      <//>
      <${More} title="Trophies" open=${uses("trophy_order", "mark_skipped") || draft.numbered}>
        <${Choice}
          form=${form}
          name="trophy_order"
          label="Order of class trophies"
          hint="For a player who could win several. Place trophies always go first."
        />
        <${Check}
          label="Number the priorities myself"
          checked=${draft.numbered}
          onChange=${() => onChange({ numbered: !draft.numbered })}
        />
        ${
          draft.numbered &&
          html`<p class="soft small">The lowest number goes first. A blank counts as 0.</p>
            <${Button}
              kind="small"
              disabled=${!preview}
              onClick=${() => onChange({ lists: numberedBy(preview.priorities, draft.lists) })}
            >
              Number them in the order above
            <//>`
        }
        <${Check}
          label="Mark a place with no trophy “?”, and move the next trophy up on a tied score"
          ...${form.check("mark_skipped")}
        />
      <//>
      <${More} title="Tiebreaks" open=${uses("tiebreaks")}>
        <${Tiebreaks} section=${section} form=${form} />
      <//>
      ${
        (asksAge || uses("age_on")) &&
        html`<${More} title="Ages" open=${uses("age_on")}>
          <${Field}
            label="Ages count on"
            type="date"
            hint="For players who have a date of birth and no age."
            ...${form.field("age_on")}
          />
        <//>`
      }
    <//>
  `;
}
