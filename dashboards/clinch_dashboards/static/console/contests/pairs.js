// Mixed doubles: entering a pair from any sections, and whether each qualifies.

import { Button } from "../../shared/controls.js";
import { count } from "../../shared/format.js";
import { html, useRef, useState } from "../../shared/view.js";
import { Action, IconButton } from "../kit/forms.js";
import { toast } from "../kit/overlays.js";
import { Panel, Prompt, Tag } from "../kit/parts.js";
import { SearchBox, matching } from "../kit/search.js";
import { write } from "../kit/service.js";
import { setTeam } from "./reading.js";

const MOST_FOUND = 12;

const seat = ({ section, id }) => ({ section, id });
const isWoman = ({ tags }) => tags.some((tag) => tag.toLowerCase() === "women");
const about = ({ section, rating }) => `${section} · ${rating ?? "unrated"}`;

function NewPair({ section, players }) {
  const {
    whole,
    contest: { by },
  } = section;
  const [query, setQuery] = useState("");
  const [first, setFirst] = useState(null);
  const box = useRef(null);
  const sectionOf = (player) => whole.sections.find(({ id }) => id === player.section)?.name;
  const isFirst = ({ section, id }) => section === first?.section && id === first.id;
  // "Kim + Lee" finds both at once.
  const sought = query.split(/[+&]/).filter((part) => part.trim());
  const matches = sought.map((part) =>
    matching(part, players, ({ name }) => name).filter((each) => !isFirst(each)),
  );
  const found = [...new Set(matches.flatMap((each) => each.slice(0, MOST_FOUND)))];
  async function choose(player) {
    if (first) {
      const { name } = await write("POST", `${whole.api}/pairs`, {
        by,
        players: [first, player].map(seat),
      });
      toast(`${name} are entered.`);
      setQuery("");
    }
    setFirst(first ? null : player);
    const input = box.current?.querySelector("input");
    input?.focus();
    input?.select();
  }
  const line = (player) => html`
    <li key="${player.section}/${player.id}">
      <div>
        <strong>${player.name}</strong>${isWoman(player) && html`<${Tag}>women<//>`}
        <p class="small soft">${about({ ...player, section: sectionOf(player) })}</p>
      </div>
      ${
        Object.hasOwn(player.teams, by)
          ? html`<span class="small soft">Already in a pair</span>`
          : html`<${Action}
              kind="small"
              aria-label="Choose ${player.name}"
              work=${() => choose(player)}
            >
              ${first ? "Enter the pair" : "Choose"}
            <//>`
      }
    </li>
  `;
  return html`
    <${Panel} title="Enter a pair">
      <div ref=${box} class="stack tight">
        <${SearchBox}
          label=${first ? "Find the partner" : "Find a player"}
          value=${query}
          onChange=${setQuery}
        />
        <p class="small soft">From any section. To find both at once, put + between their names.</p>
      </div>
      ${
        first &&
        html`<${Prompt}
          tone="info"
          actions=${html`<${Button} kind="quiet small" onClick=${() => setFirst(null)}>Cancel<//>`}
        >
          <strong>${first.name}</strong> and…
        <//>`
      }
      <ul class="lines plain">
        ${found.map(line)}
      </ul>
      ${sought.length > 0 && found.length === 0 && !first && html`<p class="soft">Nobody matches.</p>`}
      ${matches.some((each) => each.length > MOST_FOUND) && html`<p class="small soft">Type more to narrow it.</p>`}
    <//>
  `;
}

/** Many a file does not say who is a woman. */
function TagWomen({ player: { section, id, name, tags } }) {
  const tag = () =>
    write("PATCH", `/api/sections/${section}/players/${id}`, { tags: [...tags, "women"] });
  return html`<${Action} kind="small" work=${tag}>Tag ${name} women<//>`;
}

function Pair({ section, pair: { id, name, members, why }, players }) {
  const {
    whole,
    contest: { by },
  } = section;
  const own = players.filter(({ teams }) => teams[by]?.id === id);
  // The report has the higher score first, and the sections and ratings must follow the names.
  const named = [...members].sort(
    (one, other) => name.indexOf(one.name) - name.indexOf(other.name),
  );
  const rated = members.every(({ rating }) => rating != null);
  const mean = members.reduce((sum, { rating }) => sum + rating, 0) / members.length;
  return html`
    <li>
      <div>
        <strong>${name}</strong>
        ${why ? html`<${Tag} tone="danger">Does not qualify<//>` : html`<${Tag} tone="good">Qualifies<//>`}
        <p class="small soft">
          ${named.map(about).join(" and ")}${rated && ` (mean ${Number(mean.toFixed(1))})`}
        </p>
        ${why && html`<p class="small proviso">${why}</p>`}
        ${
          why &&
          !own.some(isWoman) &&
          !section.locked &&
          html`<div class="row">
            ${own.map((player) => html`<${TagWomen} player=${player} />`)}
          </div>`
        }
      </div>
      ${!section.locked && html`<${IconButton} icon="remove" label="Remove ${name}" work=${() => setTeam(whole, by, null, own)} />`}
    </li>
  `;
}

export const Pairs = ({ section, entered, players }) => html`
  <div class="columns even">
    ${!section.locked && html`<${NewPair} section=${section} players=${players} />`}
    <${Panel} title=${count(entered.length, "pair")}>
      <ul class="lines plain" aria-label="Pairs">
        ${entered.map((pair) => html`<${Pair} key=${pair.id} section=${section} pair=${pair} players=${players} />`)}
      </ul>
    <//>
  </div>
`;
