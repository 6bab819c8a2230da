// Choosing the tiebreaks: the file's, a ready-made order, or any other.

import { Button, Check } from "../../shared/controls.js";
import { listed } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { Select } from "../kit/forms.js";
import { Order } from "../kit/order.js";
import { Loaded, useRead } from "../kit/service.js";

const EDITIONS = [
  ["", "From March 2026"],
  ["2024", "Before March 2026"],
];

const isFide = (name) => /^[A-Z]/.test(name);

function Choices({ form, choices }) {
  const { tiebreaks } = form.values;
  const { titles, file, proposed, fide, us_chess: usChess } = choices;
  const title = (name) =>
    isFide(name) && titles[name] ? `${titles[name]} (${name})` : (titles[name] ?? name);
  const inForce = tiebreaks ?? (file.length > 0 ? file : usChess);
  const edition = choices.fide_edition_of_file === 2024 ? "2024" : "";
  const readyMade = [
    ["FIDE", fide, edition],
    ["US Chess", usChess, ""],
    ["As the file suggests", proposed.join() === fide.join() ? [] : proposed, edition],
  ].filter(([, order]) => order.length > 0);
  const names = [...Object.keys(titles), ...inForce];
  return html`
    <${Check}
      label=${file.length > 0 ? "Use the order from the file" : "Use the usual US Chess order"}
      checked=${!tiebreaks}
      onChange=${() => form.set({ tiebreaks: tiebreaks ? null : [], fide_edition: "" })}
    />
    ${!tiebreaks && html`<p class="soft small">${listed(inForce.map(title))}</p>`}
    <div class="row" role="group" aria-label="Ready-made orders">
      ${readyMade.map(
        ([label, order, year]) =>
          html`<${Button}
            kind="small"
            onClick=${() => form.set({ tiebreaks: order, fide_edition: year })}
          >
            ${label}
          <//>`,
      )}
    </div>
    ${
      tiebreaks &&
      html`<${Order}
        label=${tiebreaks.length > 0 ? "Tiebreaks, in order" : "No tiebreaks: the higher rating decides"}
        adding="Add a tiebreak"
        options=${new Map(names.map((name) => [name, title(name)]))}
        chosen=${tiebreaks}
        onChange=${(chosen) => form.set({ tiebreaks: chosen })}
      />`
    }
    ${
      inForce.includes("official") &&
      html`<p class="soft small">
        The official ranking comes with the final file. To clinch tied trophies sooner, choose the
        event's tiebreaks.
      </p>`
    }
    ${
      tiebreaks?.some(isFide) &&
      html`<${Select} label="FIDE's rules" options=${EDITIONS} ...${form.field("fide_edition")} />`
    }
  `;
}

export function Tiebreaks({ section, form }) {
  return html`<${Loaded} source=${useRead(`${section.api}/tiebreaks`, section.written)}>
    ${(choices) => html`<${Choices} form=${form} choices=${choices} />`}
  <//>`;
}
