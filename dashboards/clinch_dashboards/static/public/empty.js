// What the public is told where there is nothing to show.

import { Empty, Progress } from "../shared/controls.js";
import { useFetched, useSettled } from "../shared/hooks.js";
import { html } from "../shared/view.js";
import { sectionPath } from "./paths.js";

const LATE_AFTER = 3000;

/** Whether `live` has no section to show, so that NoSections must say why. */
export const isEmpty = (live) => live.link === "refused" || live.sections.length === 0;

/** No message comes for a damaged section or a report that fails, so a late one is asked for. */
function Awaited({ id }) {
  const late = useSettled(id, LATE_AFTER);
  const { problem } = useFetched(late ? sectionPath({ id: late }, "report") : null);
  return ["damaged", "fault"].includes(problem && problem.body && problem.body.code)
    ? html`<${Empty} icon="warning" title="Prizes cannot be shown just now">
        Ask the director about this section’s prizes.
      <//>`
    : html`<div class="empty"><${Progress} label="Loading the tournament…" /></div>`;
}

/** `sectionId` is the section that is wanted, if one is. */
export function NoSections({ live: { tournament, link, problem }, sectionId }) {
  if (link === "refused") {
    return problem.status === 404
      ? html`<${Empty} icon="search" title="No such tournament">
          Nothing is published at this address. Ask the director for the current link.
        <//>`
      : html`<${Empty} icon="warning" title="Cannot show this tournament">${problem.message}<//>`;
  }
  if (tournament && tournament.sections.length === 0) {
    return html`<${Empty} title="No sections yet">
      Prizes will appear here by themselves once the director adds a section.
    <//>`;
  }
  return html`<${Awaited} id=${sectionId || (tournament && tournament.sections[0].id)} />`;
}

export const NotPublished = () => html`
  <${Empty} icon="hidden" title="Prizes are not shown here">
    Ask the director about this section’s prizes.
  <//>
`;

export const NoPrizes = () => html`
  <${Empty} icon="trophy" title="No prizes announced yet">
    They will appear here once the director sets them.
  <//>
`;
