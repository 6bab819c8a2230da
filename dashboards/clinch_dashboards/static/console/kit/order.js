// Putting things in order by hand: tiebreaks, tied players, the display's sections.

import { html } from "../../shared/view.js";
import { IconButton, Select } from "./forms.js";

/** Chooses and orders some of `options`, a Map from value to label. `adding` labels the chooser. */
export function Order({ label, adding, options, chosen, onChange, error }) {
  const rest = [...options].filter(([value]) => !chosen.includes(value));
  const without = (value) => chosen.filter((each) => each !== value);
  function move(value, index) {
    const moved = without(value);
    moved.splice(index, 0, value);
    onChange(moved);
  }
  function add({ target }) {
    if (target.selectedIndex > 0) onChange([...chosen, rest[target.selectedIndex - 1][0]]);
  }
  return html`
    <fieldset class="stack tight">
      <legend>${label}</legend>
      <ol class="order plain">
        ${chosen.map((value, index) => {
          const name = options.get(value);
          return html`
            <li key=${value}>
              <span>${name}</span>
              <${IconButton}
                icon="up"
                label="Move ${name} up"
                disabled=${index === 0}
                onClick=${() => move(value, index - 1)}
              />
              <${IconButton}
                icon="down"
                label="Move ${name} down"
                disabled=${index === chosen.length - 1}
                onClick=${() => move(value, index + 1)}
              />
              <${IconButton}
                icon="close"
                label="Remove ${name}"
                onClick=${() => onChange(without(value))}
              />
            </li>
          `;
        })}
      </ol>
      ${
        rest.length > 0 &&
        html`<${Select}
          label=${adding}
          error=${error}
          value=""
          options=${[["", "Choose…"], ...rest]}
          onChange=${add}
        />`
      }
    </fieldset>
  `;
}
