// What a director decides by hand, always with a reason that the report shows.

import { Check, Notice } from "../../shared/controls.js";
import { listed, money, points } from "../../shared/format.js";
import { html, useRef } from "../../shared/view.js";
import {
  Amount,
  Confirm,
  FormDialog,
  IconButton,
  Reason,
  Select,
  useDialogForm,
} from "../kit/forms.js";
import { Order } from "../kit/order.js";
import { openDialog } from "../kit/overlays.js";
import { Panel, Tag } from "../kit/parts.js";
import { write } from "../kit/service.js";
import { PlayerSelect, playerLabel } from "../players/choosing.js";

const KINDS = {
  assign_cash: "Assign unawarded money to a player",
  override_cash: "Override a player's cash",
  give_prize: "Give a trophy or a special award",
  playoff: "Record a playoff",
  coin_toss: "Record a coin toss",
};

const HINTS = {
  assign_cash: "It is added to what they have won.",
  override_cash: "It replaces what they have won. Nobody else's award changes.",
  playoff: "A playoff outranks the tiebreaks.",
  coin_toss: "A coin toss only parts players whom the tiebreaks leave equal.",
};

export const isSpecial = (file, name) =>
  file.prizes.some((list) => list.name === name && list.special);

/** A prize as the ruling form's `prize` field holds it. */
export const slotOf = (list, rank) => JSON.stringify({ list, rank });

/** By slot, the names of the prizes that a ruling can give. */
function givable(report, file) {
  const prizes = report.prizes.filter(
    (prize) => (prize.trophy && !prize.by_score) || isSpecial(file, prize.list),
  );
  return new Map(
    prizes.map(({ list, rank, label, trophy, amount }) => [
      slotOf(list, rank),
      `${label}: ${trophy ?? money(amount)}`,
    ]),
  );
}

/** The other trophies that `player` has or may win, and that would not come on top of `prize`. */
function otherTrophies({ report, file }, { kind, prize, player, nobody }) {
  if (kind !== "give_prize" || !prize || nobody || !player) return [];
  const given = JSON.parse(prize);
  const onTop = (name) =>
    file.prizes.some((list) => list.name === name && (list.stacks || list.upset || list.special));
  const rivals = (list) => (onTop(list) || onTop(given.list) ? list === given.list : true);
  return report.prizes.filter(
    ({ list, rank, trophy, by_score: byScore, winners, contenders }) =>
      trophy &&
      !byScore &&
      slotOf(list, rank) !== prize &&
      rivals(list) &&
      !isSpecial(file, list) &&
      [...winners, ...contenders].includes(Number(player)),
  );
}

const KEEP = "keep";
const NOBODY = "nobody";

/** A ruling moves one trophy and no other, so the director says what becomes of one already won. */
function SecondTrophy({ form, report, others }) {
  const chosen = report.players.find(({ id }) => id === Number(form.values.player));
  const won = others.find(isWon);
  const names = (prizes) =>
    listed(
      prizes.map(({ trophy, label }) => `${trophy} (${label})`),
      4,
    );
  if (!won) {
    return html`<${Notice} tone="warning">
      ${chosen.name} may yet win ${names(others)}, and would then have two trophies.
    <//>`;
  }
  const options = [
    ["", "Choose…"],
    [KEEP, `${chosen.name} keeps both`],
    [NOBODY, "Nobody"],
    ...report.players.filter((each) => each !== chosen).map(labelled),
  ];
  return html`
    <${Notice} tone="warning">
      ${chosen.name} already has ${names([won])}, and would have two trophies.
    <//>
    <${Select}
      label="Who gets ${won.trophy}?"
      required
      options=${options}
      ...${form.field("heir")}
    />
  `;
}

const isWon = ({ winners }) => winners.length > 0;

const labelled = (player) => [player.id, `${playerLabel(player)}, ${points(player.score)}`];

const isTie = (kind) => kind === "playoff" || kind === "coin_toss";

function bodyOf({ kind, player, amount, prize, players, nobody, reason }) {
  if (isTie(kind)) return { kind, players, reason };
  return kind === "give_prize"
    ? { kind, ...JSON.parse(prize), player: nobody ? null : player, reason }
    : { kind, player, amount, reason };
}

function Ruling({ section, report, file, start }) {
  const likeliest = Number(report.fund_cash) > 0 ? "assign_cash" : "playoff";
  const blank = { kind: likeliest, player: "", amount: "", prize: "", players: [], reason: "" };
  // If the second of two rulings fails, trying again must not repeat the first.
  const made = useRef(null);
  const form = useDialogForm({ ...blank, ...start }, async (values) => {
    const rule = (fields) => write("POST", `${section.api}/rulings`, bodyOf(fields));
    const won = otherTrophies({ report, file }, values).find(isWon);
    if (made.current !== JSON.stringify(values)) await rule(values);
    made.current = JSON.stringify(values);
    if (won && values.heir !== KEEP) {
      const prize = slotOf(won.list, won.rank);
      await rule({ ...values, prize, player: values.heir, nobody: values.heir === NOBODY });
    }
  });
  const others = otherTrophies({ report, file }, form.values);
  const { kind, players } = form.values;
  const prizes = [["", "Choose…"], ...givable(report, file)];
  const tied = report.players.find(({ id }) => id === players[0])?.place;
  const rivals = report.players.filter(
    ({ id, place }) => !tied || place === tied || players.includes(id),
  );
  const player = (props) =>
    html`<${PlayerSelect}
      label="Player"
      players=${report.players}
      ...${form.field("player")}
      ...${props}
    />`;
  return html`
    <${FormDialog}
      title="Make a ruling"
      form=${form}
      action="Record the ruling"
      disabled=${isTie(kind) && players.length < 2}
    >
      <${Select} label="Ruling" options=${KINDS} hint=${HINTS[kind]} ...${form.field("kind")} />
      ${
        kind.endsWith("_cash") &&
        html`${player({ required: true })}<${Amount}
            label="Amount"
            required
            ...${form.field("amount")}
          />`
      }
      ${
        kind === "give_prize" &&
        html`<${Select} label="Prize" required options=${prizes} ...${form.field("prize")} />
          ${!form.values.nobody && player({ required: true })}
          <${Check} label="Give it to nobody" ...${form.check("nobody")} />`
      }
      ${others.length > 0 && html`<${SecondTrophy} form=${form} report=${report} others=${others} />`}
      ${
        isTie(kind) &&
        html`<${Order}
          label="The order, winner first"
          adding="Add a player"
          error=${form.field("players").error}
          options=${new Map(rivals.map(labelled))}
          chosen=${players}
          onChange=${(chosen) => form.set({ players: chosen })}
        />`
      }
      <${Reason} form=${form} hint="Everyone sees it, in the report." />
    <//>
  `;
}

/** `props` are the section, its report and its file; `start` fills in part of the form. */
export const openRuling = (props, start) => openDialog(Ruling, { ...props, start });

function describe({ kind, players, player, list, rank, amount }, nameOf) {
  if (isTie(kind)) {
    const how = kind === "playoff" ? "Playoff" : "Coin toss";
    return `${how}: ${listed(players.map(nameOf))}, in that order`;
  }
  if (kind === "give_prize") return `${list}, place ${rank}, goes to ${nameOf(player)}`;
  return `${nameOf(player)} gets ${money(amount)} ${kind === "assign_cash" ? "more" : "in all"}`;
}

/** The rulings on record. `version` is that of `file`. */
export function Rulings({ section, report, file, version }) {
  const nameOf = (id) => file.players.find((player) => player.id === id)?.name ?? "nobody";
  const withdraw = (text, index) =>
    openDialog(Confirm, {
      title: "Withdraw this ruling?",
      text: `${text}. Without it, the awards are worked out again.`,
      action: "Withdraw it",
      onConfirm: () => write("DELETE", `${section.api}/rulings/${index}?version=${version}`),
    });
  return html`
    <${Panel} title="Rulings">
      <ul class="lines plain">
        ${file.rulings.map((ruling, index) => {
          const text = describe(ruling, nameOf);
          const lapsed = report.messages.some(
            ({ code, place }) => code === "ruling_lapsed" && place === `rulings[${index}]`,
          );
          return html`
            <li>
              <div>
                ${text} ${lapsed && html`<${Tag} tone="warning">No longer applies<//>`}
                <p class="soft small">${ruling.reason}</p>
              </div>
              ${
                !section.locked &&
                html`<${IconButton}
                  icon="undo"
                  label="Withdraw: ${text}"
                  onClick=${() => withdraw(text, index)}
                />`
              }
            </li>
          `;
        })}
      </ul>
    <//>
  `;
}
