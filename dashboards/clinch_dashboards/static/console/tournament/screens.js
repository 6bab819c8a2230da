// What the hall sees: the pairing-room display and the spectator page.

import { Button, Check, Field } from "../../shared/controls.js";
import { html } from "../../shared/view.js";
import { PhonesNotice } from "../computer/phones.js";
import { Copyable } from "../kit/copyable.js";
import { Form, useForm } from "../kit/forms.js";
import { Order } from "../kit/order.js";
import { toast } from "../kit/overlays.js";
import { Panel } from "../kit/parts.js";
import { write } from "../kit/service.js";
import { Publish } from "../publish/publish.js";
import { PublicView } from "../section/public-view.js";

/** With `only`, the display stays on that section or contest. */
export const OpenDisplay = ({ tournament, only, ...rest }) =>
  html`<${Button}
    icon="screen"
    href="/display/${tournament}${only ? `?section=${only.id}` : ""}"
    target="_blank"
    ...${rest}
  >
    ${only ? "Open a display of this alone" : "Open display"}
  <//>`;

function Display({ tournament }) {
  const names = new Map(tournament.all.map(({ id, name }) => [id, name]));
  const initial = {
    display_text: tournament.display_text,
    all: tournament.display_sections === null,
    chosen: (
      tournament.display_sections?.concat(tournament.display_contests) ?? [...names.keys()]
    ).filter((id) => names.has(id)),
  };
  const form = useForm(initial, async ({ display_text, all, chosen }) => {
    if (!all && chosen.length === 0)
      throw new Error("Choose at least one section, or tick “Show every section”.");
    await write("PATCH", tournament.api, {
      display_text: display_text ?? "",
      display_sections: all ? null : chosen,
    });
    toast("The display is updated.");
  });
  return html`
    <${Panel}
      title="Pairing-room display"
      actions=${html`<${OpenDisplay} kind="small" tournament=${tournament.id} />`}
    >
      <${Form} form=${form} action="Update the display">
        <${Field}
          label="A line of text"
          hint="Such as: Prize-giving at 6 in the main hall"
          ...${form.field("display_text")}
        />
        <${Check} label="Show every section" ...${form.check("all")} />
        ${
          !form.values.all &&
          html`<${Order}
            label="Sections, in turn"
            adding="Add a section"
            options=${names}
            chosen=${form.values.chosen}
            onChange=${(chosen) => form.set({ chosen })}
          />`
        }
      <//>
      ${
        (tournament.reachable || tournament.published_display_url) &&
        html`<${Copyable}
          label="Address for a TV or another computer"
          text=${tournament.published_display_url ?? new URL(`../display/${tournament.id}`, tournament.spectator_url).href}
        />`
      }
    <//>
  `;
}

export const Screens = ({ tournament }) => html`
  <h1>Screens</h1>
  <div class="columns even">
    <${Display} tournament=${tournament} />
    <${Panel}
      title="Spectator page"
      actions=${html`<${Button} kind="small" href="/watch/${tournament.id}" target="_blank">
        Open
      <//>`}
    >
      ${!tournament.published_display_url && html`<${PhonesNotice} tournament=${tournament} />`}
      <img
        class="qr"
        src="${tournament.api}/qr.svg?for=${encodeURIComponent(tournament.spectator_url)}"
        alt="QR code of the spectator page"
      />
      <${Copyable} label="Link for players and parents" text=${tournament.spectator_url} />
    <//>
  </div>
  ${
    tournament.sections.length > 0 &&
    html`<${Panel} title="What the public sees">
      <div class="fields wide">
        ${tournament.all.map(
          (section) =>
            html`<${PublicView} key=${section.id} label=${section.name} section=${section} />`,
        )}
      </div>
    <//>`
  }
  <${Publish} />
`;
