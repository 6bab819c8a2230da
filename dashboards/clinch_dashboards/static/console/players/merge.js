// Merging two rows that are one person.

import { html } from "../../shared/view.js";
import { FormDialog, Select, leaveDialog, useDialogForm } from "../kit/forms.js";
import { toast } from "../kit/overlays.js";
import { write } from "../kit/service.js";
import { playerLabel } from "./choosing.js";

export function MergePlayers({ section, players, onDone }) {
  const form = useDialogForm({ into: "" }, async ({ into }) => {
    const [kept, gone] = players[0].id === Number(into) ? players : [...players].reverse();
    const path = `${section.api}/players/${gone.id}/merge`;
    const { warnings } = await write("POST", path, { into: kept.id });
    const told = [`Merged into ${kept.name}.`, ...warnings].join(" ");
    toast(told, warnings.length > 0 ? "danger" : "good");
    onDone();
  });
  const options = players.map((player) => [
    player.id,
    `${playerLabel(player)}, ${player.rating ?? "unrated"}`,
  ]);
  return html`
    <${FormDialog}
      title="Merge two rows"
      form=${form}
      action="Merge"
      kind="danger"
      others=${leaveDialog()}
    >
      <p>
        ${players[0].name} and ${players[1].name} become one player, with the games, byes, rulings
        and payments of both. This cannot be undone. For a player who entered again, choose Re-entry
        instead.
      </p>
      <${Select}
        label="Keep the name and rating of"
        hint="Choose as your pairing program has them, so that its next file finds the player."
        required
        options=${[["", "Choose…"], ...options]}
        ...${form.field("into")}
      />
    <//>
  `;
}
