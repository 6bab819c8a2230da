// One announcement for the whole event: matched to the sections, shown back, applied in one step.

import { Check, Field, Notice } from "../../shared/controls.js";
import { count, listed, money } from "../../shared/format.js";
import { html, useEffect, useState } from "../../shared/view.js";
import { FormDialog, Select, useDialogForm } from "../kit/forms.js";
import { toast } from "../kit/overlays.js";
import { useAnswer, write } from "../kit/service.js";
import { Understood, headingOf } from "./announcement.js";
import { currencyName, fundInWords } from "./fund-words.js";

/** Words about teams are in no section's lists, but here they do become prizes. */
const teamsApart = (read) => ({
  ...read,
  sections: read.sections.map((part) => ({
    ...part,
    unplaced: part.unplaced.filter((words) => !read.about_teams.includes(words)),
  })),
});

/** Each section with its `part`, if any. The director's choices are `chosen`, by section id. */
const paired = (sections, { sections: parts, matches }, chosen) =>
  sections.map((section, index) => ({
    section,
    part:
      section.id in chosen
        ? parts.find((part) => headingOf(part) === chosen[section.id])
        : !section.locked && parts[matches[index]],
  }));

/** A contest that is announced for some parts is for their sections. Null if they have none. */
function placed(contest, pairs) {
  if (!contest.sections) return contest;
  const own = pairs.filter(({ part }) => contest.sections.includes(part?.name));
  return own.length > 0 ? { ...contest, sections: own.map(({ section }) => section.id) } : null;
}

function contestInWords(contest, currency) {
  const { name, by, best, mixed, max_average_rating: cap, cash = [], trophies = [] } = contest;
  const who = [
    mixed ? "a woman and a man" : `best ${best} by ${by}`,
    cap && `mean rating at most ${cap}`,
  ];
  const prizes = [
    cash.map((amount) => money(amount, false, currency)).join(", "),
    trophies.length > 0 && count(trophies.length, "trophy", "trophies"),
  ];
  return `${name} (${who.filter(Boolean).join(", ")}): ${prizes.filter(Boolean).join(" and ")}`;
}

function Shared({ read, contests, currency, unused }) {
  // Every part repeats what concerns the whole event.
  const everywhere = (key) =>
    read.sections[0][key].filter((text) => read.sections.every((part) => part[key].includes(text)));
  const lines = [
    read.based_on && `Prizes are ${fundInWords(read.based_on)}.`,
    ...contests.map((contest) => contestInWords(contest, currency)),
    read.based_on && contests.some(({ cash }) => cash) && "Team prizes are paid in full.",
  ];
  const warnings = [
    unused.length > 0 && `No section takes the prizes of ${listed(unused.map(headingOf))}.`,
    contests.length < read.contests.length && "The team prizes of those parts are left out.",
    ...read.about_teams.map((words) => `Check the team prizes against: “${words}”`),
    ...everywhere("warnings"),
  ];
  return html`<${Understood}
    understood=${lines.filter(Boolean)}
    unplaced=${everywhere("unplaced")}
    warnings=${warnings.filter(Boolean)}
  />`;
}

function Match({ section, part, parts, currency, onChoose }) {
  const own = (key) => part[key].filter((text) => !parts.every((each) => each[key].includes(text)));
  const none = section.locked ? "Locked: its prizes stay" : "None: its prizes stay";
  return html`
    <section class="card stack tight" aria-label="Prizes of ${section.name}">
      <${Select}
        label="${section.name} takes"
        disabled=${section.locked}
        options=${[["", none], ...parts.map(headingOf).map((heading) => [heading, heading])]}
        value=${part ? headingOf(part) : ""}
        onChange=${(event) => onChoose(event.target.value)}
      />
      ${
        part &&
        html`<${Understood}
          ...${part}
          currency=${currency}
          unplaced=${own("unplaced")}
          warnings=${own("warnings")}
        />`
      }
    </section>
  `;
}

export function EventAnnouncement({ tournament }) {
  const form = useDialogForm({ text: "", keep: true, adopt: true }, async ({ keep }) => {
    await write("PUT", `${tournament.api}/prizes`, {
      sections: taking.map(({ section, part }) => ({ id: section.id, setup: part.setup })),
      keep_rules: keep,
      currency: adopt ? offered : null,
      based_on: read.based_on,
      contests,
    });
    toast(`The prizes of ${count(taking.length, "section")} are saved.`);
  });
  const [chosen, choose] = useState({});
  const [stated, setStated] = useState(null);
  const { text, adopt } = form.values;
  // A bare $ reads as US dollars, so a currency that has been chosen is never replaced from here.
  const offered = tournament.currency ? null : stated;
  const currency = tournament.currency ?? (adopt ? offered : null);
  const { data, problem, behind } = useAnswer(
    "/api/announcement",
    text.trim() ? { text, currency, sections: tournament.sections.map(({ name }) => name) } : null,
  );
  const read = !problem && data && teamsApart(data);
  useEffect(() => setStated(data?.currency ?? null), [data?.currency]);
  const pairs = read ? paired(tournament.sections, read, chosen) : [];
  const taking = pairs.filter(({ part }) => part);
  const contests = read ? read.contests.flatMap((each) => placed(each, taking) ?? []) : [];
  return html`
    <${FormDialog}
      title="Paste the whole event’s announcement"
      wide
      form=${form}
      action=${taking.length > 0 ? `Replace the prizes of ${count(taking.length, "section")}` : "Replace the prizes"}
      disabled=${behind || taking.length === 0}
    >
      <${Field}
        as="textarea"
        rows="6"
        label="Prize announcement"
        placeholder="Prizes $2,000 based on 80 entries. Open: $700-300, U2000 $200. Under 1800: $500-300."
        ...${form.field("text")}
        error=${problem?.message}
      />
      ${
        read &&
        html`
          <div class="alerts stack tight" aria-live="polite">
            <${Shared}
              read=${read}
              contests=${contests}
              currency=${currency}
              unused=${read.sections.filter((each) => !taking.some(({ part }) => part === each))}
            />
            ${
              tournament.currency &&
              ![null, "USD", tournament.currency].includes(stated) &&
              html`<${Notice} tone="warning">
                Its amounts are in ${stated}, and will be taken as ${tournament.currency}.
              <//>`
            }
          </div>
          ${pairs.map(
            (pair) =>
              html`<${Match}
                key=${pair.section.id}
                ...${pair}
                parts=${read.sections}
                currency=${currency}
                onChoose=${(heading) => choose({ ...chosen, [pair.section.id]: heading })}
              />`,
          )}
          ${
            offered &&
            html`<${Check}
              label="Set the currency: ${currencyName(offered)}"
              ...${form.check("adopt")}
            />`
          }
          <${Check}
            label="Sections keep the rules that the announcement does not mention"
            ...${form.check("keep")}
          />
        `
      }
    <//>
  `;
}
