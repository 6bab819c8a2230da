// The general parts of a page: buttons, fields, tabs, progress and notices.

import { useKept, visit } from "./back.js";
import { clock, count } from "./format.js";
import { useSettled } from "./hooks.js";
import { Icon } from "./icons.js";
import { classes, html, useId } from "./view.js";

/** `kind` is any of primary, danger, quiet and small. With `href` it is a link. */
export function Button({ kind, icon, busy, disabled, children, ...rest }) {
  const look = classes("button", kind);
  const face = html`${icon && html`<${Icon} name=${icon} />`}${children}`;
  if (rest.href) return html`<a class=${look} ...${rest}>${face}</a>`;
  return html`
    <button type="button" class=${look} disabled=${disabled || busy} aria-busy=${busy} ...${rest}>
      ${face}
    </button>
  `;
}

/** A labelled input, or with `as` a select or textarea. Other properties go to the control. */
export function Field({ label, hint, error, as = "input", children, ...rest }) {
  const id = useId();
  const note = error || hint;
  return html`
    <div class="field">
      <label for=${id}>${label}</label>
      <${as}
        id=${id}
        aria-invalid=${Boolean(error)}
        aria-describedby=${note ? `${id}-note` : null}
        ...${rest}
      >
        ${children}
      <//>
      ${
        note && html`<p id="${id}-note" class="small ${error ? "field-error" : "soft"}">${note}</p>`
      }
    </div>
  `;
}

export const Check = ({ label, ...rest }) =>
  html`<label class="check"><input type="checkbox" ...${rest} />${label}</label>`;

/** One of a few `options`, each `{value, label}`. Pressing the chosen one again gives null. */
export const Choices = ({ label, options, value, onChange, kind }) => html`
  <div class="choices" role="group" aria-label=${label}>
    ${options.map(
      (option) => html`
        <${Button}
          key=${option.value}
          kind=${kind}
          aria-pressed=${option.value === value}
          onClick=${() => onChange(option.value === value ? null : option.value)}
        >
          ${option.label}
        <//>
      `,
    )}
  </div>
`;

/** Links to the parts of a page, each `{href, label, current}`. */
export const Tabs = ({ label, tabs }) => html`
  <nav class="tabs no-print" aria-label=${label}>
    ${tabs.map(
      (tab) => html`
        <a key=${tab.href} href=${tab.href} aria-current=${tab.current ? "page" : null}>
          ${tab.label}
        </a>
      `,
    )}
  </nav>
`;

/** Work under way; `done` is the share from 0 to 1, where that is known. */
export function Progress({ label, done }) {
  const percent = done == null ? null : Math.round(100 * done);
  return html`
    <div class="progress">
      <span>${label}</span>
      <div class="progress-track" role="progressbar" aria-label=${label} aria-valuenow=${percent}>
        <div style=${{ width: percent == null ? null : `${percent}%` }}></div>
      </div>
    </div>
  `;
}

const TONE_ICONS = { info: "info", good: "check", warning: "warning", danger: "warning" };

/** `tone` is info, good, warning or danger. Screen readers announce danger at once. */
export const Notice = ({ tone = "info", children }) => html`
  <div class="notice ${tone}" role=${tone === "danger" ? "alert" : null}>
    <${Icon} name=${TONE_ICONS[tone]} />
    <div>${children}</div>
  </div>
`;

/** What stands where there is nothing to show, saying why. */
export const Empty = ({ icon = "board", title, children }) => html`
  <div class="empty">
    <${Icon} name=${icon} />
    <h2>${title}</h2>
    <div>${children}</div>
  </div>
`;

/**
 * `[shown, button]`: the first `step` of a long list, and a button for more while there are.
 * Back finds as many shown. Two lists on one page with the same `step` need a `name` each.
 */
export function useShowMore(items, step, name = step) {
  const [most, setMost] = useKept(`${visit()}/more/${name}`, step);
  const button =
    items.length > most &&
    html`<${Button} kind="no-print" onClick=${() => setMost(4 * most)}>
      Show more (${count(items.length - most, "other")})
    <//>`;
  return [items.slice(0, most), button];
}

const LINK_WORDS = {
  connecting: "Connecting",
  live: "Live",
  polling: "Live, with a delay",
  lost: "Offline",
  refused: "Not connected",
  stopped: "Not live",
};

/** A published copy that is being kept up says its `age`. */
export const LinkState = ({ link, age }) =>
  html`<span class="link-state" data-link=${link}>
    ${link === "polling" && age != null ? `Updated ${Math.round(age / 1000)} s ago` : LINK_WORDS[link]}
  </span>`;

// A blip that mends itself at once is not worth alarming a hall for.
const BLIP = 1500;

/**
 * Warns while any of `sources`, the results of useLive and useFetched, may be out of date, and while
 * the service cannot report on the latest change to any of `sections`.
 */
export function StaleNotice({ sources, sections = [] }) {
  const outdated = sections
    .filter((section) => section && section.outdated)
    .map(({ name }) => name);
  const failing = sources.filter(
    (source) => source.link === "lost" || (source.problem && source.problem.passing),
  );
  const lasting = useSettled(failing.length > 0, BLIP) && failing.length > 0;
  const stopped = sources.find((source) => source.link === "stopped");
  const heard = failing.map((source) => source.heardAt).filter(Boolean);
  return html`
    <div class="stale" role="alert">
      ${
        lasting &&
        html`<p>
          <${Icon} name="warning" /> <strong>No connection to the server. </strong>
          ${heard.length > 0 && `This may be out of date (as of ${clock(Math.min(...heard))}). `}
          Trying again…
        </p>`
      }
      ${
        !lasting &&
        stopped &&
        html`<p>
          <${Icon} name="warning" /> <strong>Updates from the tournament have stopped. </strong>
          This is how things stood at ${clock(stopped.heardAt)}.
        </p>`
      }
      ${
        !lasting &&
        outdated.length > 0 &&
        html`<p>
          <${Icon} name="warning" /> <strong>Out of date: ${outdated.join(", ")}. </strong>
          The latest change is not shown. Ask the director.
        </p>`
      }
    </div>
  `;
}

export const ThemeSwitch = () => html`
  <${Button}
    kind="quiet"
    icon="theme"
    aria-label="Switch between light and dark"
    onClick=${() => dispatchEvent(new Event("switch-theme"))}
  />
`;

export const Brand = () =>
  html`<span class="brand eyebrow"><${Icon} name="clinched" /> Clinchboard</span>`;
