// This computer: the one page for all that the owner would otherwise need a terminal for.

import { Button, Empty, Notice } from "../../shared/controls.js";
import { useTitle } from "../../shared/hooks.js";
import { html } from "../../shared/view.js";
import { Frame } from "../frame.js";
import { Confirm } from "../kit/forms.js";
import { openDialog } from "../kit/overlays.js";
import { Panel } from "../kit/parts.js";
import { Loaded, write } from "../kit/service.js";
import { HOME } from "../routes.js";
import { away } from "./away.js";
import { Backups } from "./backups.js";
import { Phones } from "./phones.js";
import { COMPUTER, useComputerLive } from "./state.js";

const AWAKE = {
  not_needed: html`<p class="soft">
    While a round is running, Clinchboard keeps this computer awake. None is running now.
  </p>`,
  kept: html`<${Notice} tone="good">
    A round is running, so this computer is kept awake. Leave its lid open, and plug it in.
  <//>`,
  refused: html`<${Notice} tone="warning">
    A round is running, but Clinchboard cannot keep this computer awake. Turn sleep off in its power
    settings.
  <//>`,
};

const quit = () =>
  openDialog(Confirm, {
    title: "Quit Clinchboard?",
    text: "The display and the phones stop until you start it again. Everything is kept.",
    action: "Quit",
    async onConfirm() {
      await write("POST", `${COMPUTER}/quit`);
      away.set({ quit: true });
    },
  });

const Running = ({ computer }) => html`
  <${Panel}
    title="Clinchboard is running"
    actions=${html`<${Button} kind="small" onClick=${quit}>Quit<//>`}
  >
    ${AWAKE[computer.awake]}
    <p class="path soft small">Its data is in ${computer.data_folder}</p>
    ${computer.data_warning && html`<${Notice} tone="warning">${computer.data_warning}<//>`}
  <//>
`;

export const ThisComputer = () => html`
  <h1>This computer</h1>
  <${Loaded} source=${useComputerLive()}>
    ${({ computer }) =>
      computer
        ? html`<div class="columns even">
            <${Phones} computer=${computer} />
            <div class="stack">
              <${Backups} computer=${computer} />
              <${Running} computer=${computer} />
            </div>
          </div>`
        : html`<${Empty} icon="lock" title="Not from here">
            This page is for the owner, on the computer where Clinchboard was started in one step.
          <//>`}
  <//>
`;

/** The same page outside any tournament: a new computer has none, until it is restored. */
export function ComputerPage({ session }) {
  useTitle("This computer");
  return html`
    <${Frame} session=${session}>
      <p><a href=${HOME}>All tournaments</a></p>
      <${ThisComputer} />
    <//>
  `;
}
