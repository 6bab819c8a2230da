// Publishing a copy of the public pages: the owner's form, and how it is going.

import { Button, Check, Field, Notice } from "../../shared/controls.js";
import { clock } from "../../shared/format.js";
import { useFetched } from "../../shared/hooks.js";
import { html } from "../../shared/view.js";
import { Action, Form, useForm } from "../kit/forms.js";
import { More, Panel, Prompt } from "../kit/parts.js";
import { usePolled, useRead, write } from "../kit/service.js";
import { tournamentLink } from "../routes.js";

const PATH = "/api/publishing";
const ASK_EVERY = 3_000;
const BLANK = { target: "", user: "", host_key: "", public_url: "", short_names: false };
const PLACES_HINT =
  "A folder’s full path, sftp://server/~/folder, ftps://server/folder or s3://bucket/folder";
const BUCKET_HINT = "Unless the bucket is Amazon’s, add ?endpoint=https://its.server";

const usePublishing = (useSource) =>
  usePolled(PATH, ASK_EVERY, ({ state }) => state !== "off", useSource).data;

const heldUp = ({ published_at }) =>
  published_at
    ? `Publishing is held up, and the copy is as of ${clock(published_at)}. `
    : "Nothing could be published yet. ";

/** For every page of the console, since whoever enters results would not otherwise know. */
export function PublishingAlarm({ tournament }) {
  const publishing = usePublishing(useFetched);
  if (publishing?.state !== "failing") return null;
  const link = tournamentLink(tournament.id, "screens");
  return html`<${Prompt} actions=${html`<${Button} kind="small" href=${link}>See why<//>`}>
    <strong>${heldUp(publishing)}</strong>Results are saved here as usual.
  <//>`;
}

function State({ publishing }) {
  const { state, published_at, plan, problem, offered_host_key: host_key } = publishing;
  if (state === "starting") return html`<${Notice}>Sending the pages…<//>`;
  if (state === "stopping") return html`<${Notice}>Stopping…<//>`;
  if (state === "published") {
    return html`<${Notice} tone="good">
      Published. Last sent at ${clock(published_at)}.
      ${plan && !plan.public_url && " Give the copy’s web address, and the QR code will lead there."}
    <//>`;
  }
  if (state === "off") {
    return (
      problem &&
      html`<${Notice} tone="warning">
        Publishing has stopped, but the copy is still there as it was. ${problem}
      <//>`
    );
  }
  const trust = () => write("PUT", PATH, { ...plan, host_key });
  return html`<${Prompt}
    actions=${host_key && html`<${Action} kind="small" work=${trust}>Trust this key<//>`}
  >
    <p style=${{ overflowWrap: "anywhere" }}><strong>${heldUp(publishing)}</strong>${problem}</p>
    ${plan?.public_url && html`<p>The QR code leads to the copy until publishing is stopped.</p>`}
  <//>`;
}

function PlanForm({ plan }) {
  const form = useForm({ ...BLANK, ...plan, password: "" }, async (values) => {
    // A key is trusted for one server only.
    const server = (target) => target.split("/")[2];
    const same = plan && server(plan.target) === server(values.target);
    await write("PUT", PATH, { ...values, host_key: same ? plan.host_key : null });
    form.set({ password: "" });
  });
  const bucket = /^\s*s3:/i.test(form.values.target);
  const stop = (query) => () => write("DELETE", PATH + query);
  const others =
    plan &&
    html`<${Action} work=${stop("")}>Stop<//>
      <${Action} work=${stop("?remove=true")}>Stop and take it down<//>`;
  return html`
    <${Form} form=${form} action=${plan ? "Save" : "Publish"} others=${others}>
      <${Field}
        label="Where to put it"
        hint=${bucket ? BUCKET_HINT : PLACES_HINT}
        required
        spellcheck=${false}
        ...${form.field("target")}
      />
      ${
        form.values.target.includes("://") &&
        html`<div class="fields wide">
          <${Field} label=${bucket ? "Access key" : "User name"} ...${form.field("user")} />
          <${Field}
            label=${bucket ? "Secret key" : "Password"}
            hint=${plan?.user && "Leave it blank to keep it."}
            type="password"
            ...${form.field("password")}
            autocomplete="new-password"
          />
        </div>`
      }
      <${Field}
        label="Its web address"
        hint="Where a phone finds that folder, such as https://club.example.org/prizes/"
        spellcheck=${false}
        ...${form.field("public_url")}
      />
      <${Check}
        label="Shorten children’s names to a first name and an initial"
        ...${form.check("short_names")}
      />
    <//>
  `;
}

export function Publish() {
  const publishing = usePublishing(useRead);
  if (!publishing) return null;
  const { state, plan, may_change } = publishing;
  return html`
    <${Panel} title="Publish on the web">
      <p class="soft">
        A copy on your club’s web space reaches phones on any network. It holds what the public sees
        of every tournament here that is not archived.
      </p>
      <div role="status"><${State} publishing=${publishing} /></div>
      ${
        may_change
          ? html`<${More} title=${plan ? "Change or stop" : "Set it up"}
              ><${PlanForm} plan=${plan}
            /><//>`
          : state === "off" && html`<p>Only the service’s owner can set it up.</p>`
      }
    <//>
  `;
}
