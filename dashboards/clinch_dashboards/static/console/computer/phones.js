// Letting the hall's phones in, and whether one has got through.

import { Notice } from "../../shared/controls.js";
import { clock } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { Action, Select } from "../kit/forms.js";
import { toast } from "../kit/overlays.js";
import { More, Panel, Prompt } from "../kit/parts.js";
import { sentenceOf, write } from "../kit/service.js";
import { COMPUTER, useComputerLive } from "./state.js";

const FIREWALL = {
  win32: html`<strong>Windows Firewall.</strong> If Windows asks about Python or Clinchboard, allow
    it on both private and public networks: a new network counts as public. If it did not ask,
    search the Start menu for “Allow an app through Windows Firewall” and tick both boxes there.
    That needs an administrator.`,
  darwin: html`<strong>The firewall.</strong> In System Settings, under Network and Firewall, allow
    incoming connections for Python.`,
};

const setHall = (body) => write("PUT", `${COMPUTER}/hall`, body);

const LetIn = ({ kind }) =>
  html`<${Action} kind=${kind} work=${() => setHall({ open: true })}>Let phones in<//>`;

const Checks = ({ system, hall }) => html`
  <ol class="bullets stack tight small">
    <li>
      <strong>The same Wi-Fi.</strong> The phone must be on this computer’s network, with any VPN
      off. Try <code>http://${hall.address}:${hall.port}</code> in its browser.
    </li>
    <li>
      ${FIREWALL[system] ?? html`<strong>The firewall.</strong> Allow TCP port ${hall.port} in.`}
    </li>
    <li>
      <strong>Guest isolation.</strong> A hotel’s or school’s Wi-Fi often keeps its guests apart,
      and nothing on this computer changes that. Use your own router or a phone’s hotspot, or
      publish on the web from the Screens page.
    </li>
  </ol>
`;

/** For an open hall: the one thing that the director needs to know. */
function GotThrough({ computer: { system, hall } }) {
  if (!hall.address) {
    return html`<${Notice} tone="warning">
      ${hall.problem ?? "This computer is on no network. Join the hall’s Wi-Fi, and phones are let in at once."}
    <//>`;
  }
  const { devices, heard_at } = hall;
  return html`
    <div role="status">
      ${
        devices > 0
          ? html`<${Notice} tone="good">
              ${devices === 1 ? "A phone or other device has" : `${devices} phones or other devices have`}
              ${" "}got through, last at ${clock(heard_at)}.
            <//>`
          : html`<${Notice}>No phone has got through yet. Scan the code with yours to try it.<//>`
      }
    </div>
    ${
      devices === 0 &&
      html`<${More} title="If it does not open: what to check">
        <${Checks} system=${system} hall=${hall} />
      <//>`
    }
  `;
}

/** Beside a link that is meant for phones: whether it will work, and the step that makes it. */
export function PhonesNotice({ tournament }) {
  const { data } = useComputerLive();
  if (data?.computer && !data.computer.hall.open) {
    return html`<${Prompt} actions=${html`<${LetIn} kind="primary small" />`}>
      Phones cannot reach Clinchboard yet.
    <//>`;
  }
  if (!data || (tournament.reachable && !data.computer)) return null;
  if (data.computer) return html`<${GotThrough} computer=${data.computer} />`;
  return html`<${Notice} tone="warning">
    Phones cannot reach Clinchboard: only its own computer can.${" "}
    ${
      data.managed
        ? "Its owner can let them in, on that computer."
        : html`To serve the hall’s network, start it again with <code>--hall</code>.`
    }
  <//>`;
}

function Networks({ hall }) {
  const choose = ({ target }) =>
    setHall({ open: true, address: target.value }).catch((problem) =>
      toast(sentenceOf(problem), "danger"),
    );
  return html`<${Select}
    label="The hall’s network"
    hint="This computer is on several. Links and QR codes use this one."
    options=${hall.networks.map(({ name, address }) => [address, `${name} (${address})`])}
    value=${hall.address}
    onChange=${choose}
  />`;
}

export function Phones({ computer }) {
  const { hall } = computer;
  if (!hall.open) {
    return html`<${Panel} title="Phones in the hall">
      <p class="soft">
        Only this computer can open Clinchboard. Let phones in, and anyone on its network can follow
        the prizes. They can change nothing without an invitation.
      </p>
      <div class="row"><${LetIn} kind="primary" /></div>
    <//>`;
  }
  const shut = html`<${Action} kind="small" work=${() => setHall({ open: false })}>
    Keep phones out
  <//>`;
  return html`
    <${Panel} title="Phones in the hall" actions=${shut}>
      ${hall.qr && html`<img class="qr" src=${hall.qr} alt="QR code for trying a phone" />`}
      <${GotThrough} computer=${computer} />
      ${hall.address && hall.problem && html`<${Notice} tone="warning">${hall.problem}<//>`}
      ${hall.networks.length > 1 && html`<${Networks} hall=${hall} />`}
    <//>
  `;
}
