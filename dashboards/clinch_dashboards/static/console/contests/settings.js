// A contest's terms, and how it is shown and locked.

import { html } from "../../shared/view.js";
import { Form, useForm } from "../kit/forms.js";
import { toast } from "../kit/overlays.js";
import { Panel } from "../kit/parts.js";
import { write } from "../kit/service.js";
import { PublicView } from "../section/public-view.js";
import { WithFile } from "../section/reading.js";
import { AutoLockField } from "../section/settings.js";
import { OpenDisplay } from "../tournament/screens.js";
import { CoinTosses } from "./coin-toss.js";
import { WithContest } from "./reading.js";
import { Terms } from "./terms.js";

function AutoLock({ section, stored: { auto_lock_minutes } }) {
  const form = useForm({ auto_lock_minutes }, async (values) => {
    await write("PATCH", section.api, values);
    toast("The settings are saved.");
  });
  return html`
    <${Form} form=${form} action="Save">
      <${AutoLockField} ...${form.field("auto_lock_minutes")} />
    <//>
  `;
}

export const ContestSettings = ({ section }) => html`
  <div class="columns even">
    <${Panel} title="Contest">
      <${WithContest} section=${section}>
        ${(contest) => html`
          <${Terms} section=${section} contest=${contest} />
          <${CoinTosses} section=${section} contest=${contest} />
        `}
      <//>
    <//>
    <div class="stack">
      <${Panel} title="Public view">
        <${PublicView}
          section=${section}
          label="The display and spectators see"
          hint="Until you choose, it is the strictest of its sections’ views."
        />
        <div>
          <${OpenDisplay} kind="small" tournament=${section.tournament} only=${section} />
        </div>
      <//>
      <${Panel} title="Locking">
        <${WithFile} section=${section}>
          ${(_, stored) => html`<${AutoLock} section=${section} stored=${stored} />`}
        <//>
      <//>
    </div>
  </div>
`;
