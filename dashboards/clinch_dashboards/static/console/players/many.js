// One change for many players: a tag, a team, a prize limit, a withdrawal.

import { request } from "../../shared/api.js";
import { Field, Progress } from "../../shared/controls.js";
import { capitalised, count, namesOf } from "../../shared/format.js";
import { html, useState } from "../../shared/view.js";
import { setTeam } from "../contests/reading.js";
import { Amount, FormDialog, Select, useDialogForm } from "../kit/forms.js";
import { toast } from "../kit/overlays.js";
import { readAgain } from "../kit/service.js";
import { tagsIn } from "./tags.js";
import { TeamField, kindsFor, useTeamNames } from "./teams.js";

const sameTag = (one, other) => one.toLowerCase() === other.toLowerCase();
const without = ({ tags = [] }, typed) =>
  tags.filter((each) => !tagsIn(typed).some((tag) => sameTag(each, tag)));

/** Each with its label, and the fields that it gives a player. */
const CHANGES = {
  tag: [
    "Add a tag",
    (player, { tags }) => ({ tags: [...without(player, tags), ...new Set(tagsIn(tags))] }),
  ],
  untag: ["Remove a tag", (player, { tags }) => ({ tags: without(player, tags) })],
  team: ["Set a school, club or team"],
  limit: ["Set or lift a prize limit", (_, { limit }) => ({ limit })],
  withdraw: ["Withdraw", () => ({ withdrawn: true })],
  return: ["Take back a withdrawal", () => ({ withdrawn: false })],
  bar: ["Make ineligible for prizes", () => ({ ineligible: true })],
  admit: ["Make eligible for prizes", () => ({ ineligible: false })],
};

/** Teams apart, each player is a write. None does harm twice, so a broken run can be repeated. */
export function ManyPlayers({ section, players, onDone }) {
  const [done, setDone] = useState(0);
  const whom = count(players.length, "player");
  const kinds = kindsFor(section.whole, players);
  const names = useTeamNames(section.whole);
  async function changeEach(values) {
    const [, fieldsFor] = CHANGES[values.change];
    setDone(0);
    try {
      for (const [index, player] of players.entries()) {
        const body = fieldsFor(player, values);
        await request("PATCH", `${section.api}/players/${player.id}`, { body });
        setDone(index + 1);
      }
    } finally {
      readAgain();
    }
  }
  const seats = players.map(({ id }) => ({ section: section.id, id }));
  const blank = { change: "tag", tags: "", limit: "", by: kinds[0], name: "" };
  const form = useDialogForm(blank, async (values) => {
    if (values.change === "team") await setTeam(section.whole, values.by, values.name, seats);
    else await changeEach(values);
    toast(`${whom} changed.`);
    onDone();
  });
  const { change } = form.values;
  const options = Object.entries(CHANGES).map(([value, [label]]) => [value, label]);
  return html`
    <${FormDialog} title="Change ${whom}" form=${form} action="Change them">
      <p class="soft small">${namesOf(players, 8)}</p>
      <${Select} label="Change" options=${options} ...${form.field("change")} />
      ${
        change.endsWith("tag") &&
        html`<${Field}
          label="Tag"
          hint="Put commas between several."
          required
          pattern=".*[^\\s,;].*"
          ...${form.field("tags")}
        />`
      }
      ${
        change === "limit" &&
        html`<${Amount} label="Prize limit" placeholder="None" ...${form.field("limit")} />`
      }
      ${
        change === "team" &&
        html`
          <${Select}
            label="Kind"
            options=${kinds.map((by) => [by, capitalised(by)])}
            ...${form.field("by")}
          />
          <${TeamField}
            by=${form.values.by}
            names=${names}
            hint="Leave it blank for none."
            ...${form.field("name")}
          />
        `
      }
      ${form.busy && html`<${Progress} label="Changing…" done=${done / players.length} />`}
      ${
        form.problem &&
        done > 0 &&
        html`<p>It stopped at ${players[done].name}, after ${count(done, "player")}.</p>`
      }
    <//>
  `;
}
