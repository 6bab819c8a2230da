// The section file and the report, for the tabs that need them whole.

import { html } from "../../shared/view.js";
import { Loaded, useRead } from "../kit/service.js";

/** The service leaves out whatever is empty. */
const completed = (file) => ({
  fully_paired: false,
  players: [],
  games: [],
  byes: [],
  prizes: [],
  rulings: [],
  ...file,
});

/** Calls its child with the file, and with all else that is stored about the section. */
export const WithFile = ({ section, children }) => html`
  <${Loaded} source=${useRead(section.api, section.written)}>
    ${(stored) => children(completed(stored.section), stored)}
  <//>
`;

/** Calls its child with the director's report. */
export const WithReport = ({ section, children }) => html`
  <${Loaded}
    source=${useRead(`${section.api}/report`, section.stamp)}
    label="Working out the prizes…"
  >
    ${children}
  <//>
`;
