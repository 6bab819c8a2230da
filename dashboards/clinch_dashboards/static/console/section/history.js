// Who did what, and when: the section's log, newest first.

import { clock } from "../../shared/format.js";
import { html } from "../../shared/view.js";
import { useSearch } from "../kit/search.js";
import { Loaded, useRead } from "../kit/service.js";
import { Table } from "../kit/table.js";

const COLUMNS = [
  {
    title: "When",
    kind: "brief",
    cell: ({ at }) => html`<time datetime=${at}>${clock(at)}</time>`,
  },
  { title: "Who", kind: "brief", cell: ({ who }) => who },
  { title: "What", kind: "prose", cell: ({ text }) => text },
];

function Events({ events }) {
  const [found, search] = useSearch(
    "Search the history",
    events,
    ({ who, text }) => `${who} ${text}`,
  );
  return html`
    ${search}
    <${Table}
      label="History"
      columns=${COLUMNS}
      rows=${[...found].reverse()}
      keyOf=${(event) => event.version}
    />
  `;
}

export const History = ({ section }) => html`
  <${Loaded} source=${useRead(`${section.api}/events?data=false`, section.written)}>
    ${({ events }) => html`<${Events} events=${events} />`}
  <//>
`;
