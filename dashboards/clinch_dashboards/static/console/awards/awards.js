// The awards tab: the prize report, the standings, and the director's rulings on them.

import { Messages } from "../../shared/awards.js";
import { Button, Check, Empty } from "../../shared/controls.js";
import { money, toType } from "../../shared/format.js";
import { BARRING, isBarring, isDeciding, playersById } from "../../shared/report.js";
import { html, useState } from "../../shared/view.js";
import { ExportButton } from "../files/export.js";
import { openDialog } from "../kit/overlays.js";
import { Figures, unlessZero, useView } from "../kit/parts.js";
import { useSearch } from "../kit/search.js";
import { sectionLink } from "../routes.js";
import { WithFile, WithReport } from "../section/reading.js";
import { isFinished } from "../section/stage.js";
import { Explanation } from "./explanation.js";
import { Needed } from "./needed.js";
import { Notes } from "./notes.js";
import { PlayoffOffer } from "./playoff.js";
import { Rulings, openRuling } from "./rulings.js";
import { AwardsTable, CHECK_AWARDS, awarded } from "./table.js";

const VIEWS = { prizes: "Winners", standings: "Standings" };

const NO_WINNERS = {
  in_progress: "Winners appear here from the last round on, as each is clinched.",
  over_limit: "Too many games are open for the clinch limit. Lift it, or enter more results.",
  final_round: "Nothing is clinched yet. The Pending tab shows who can win what.",
  playoff: "Nothing is clinched before the playoff.",
};

const Fund = ({ report }) => html`
  <${Figures}
    figures=${[
      ["Prize fund", money(report.fund_cash)],
      ["Awarded", money(report.total_cash)],
      unlessZero("Unawarded", report.unawarded_cash),
      unlessZero(
        report.rounding_cash > 0 ? "Overpaid by rounding" : "Underpaid by rounding",
        Math.abs(report.rounding_cash),
      ),
      unlessZero("Added by rulings", report.added_cash),
    ]}
  />
`;

function Report({ version, ...props }) {
  const { section, report, file } = props;
  const [view, views] = useView(VIEWS);
  const [contacts, setContacts] = useState(false);
  const registered = playersById(file);
  const [found, search] = useSearch("Find a player or tag", report.players, ({ id, name }) =>
    [name, ...(registered.get(id)?.tags ?? [])].join(" "),
  );
  const standings = view === "standings" ? found : null;
  const winners = awarded(report);
  const cash = [report.fund_cash, report.total_cash].some(Number);
  const override = (player) => () =>
    openRuling(props, {
      kind: "override_cash",
      player: player.id,
      amount: toType(player.min_cash),
    });
  const overridable = !section.locked && !section.contest;
  const explain = (player) =>
    openDialog(Explanation, { player, report, onOverride: overridable && override(player) });
  return html`
    <div class="row spread no-print">
      <div class="row">
        ${
          !section.contest &&
          html`${views} ${standings && search}
            <${Check}
              label="Contacts"
              checked=${contacts}
              onChange=${() => setContacts(!contacts)}
            />`
        }
      </div>
      <div class="row">
        ${
          !section.contest &&
          html`<${Button}
            kind="small"
            disabled=${section.locked}
            onClick=${() => openRuling(props)}
          >
            Make a ruling
          <//>`
        }
        <${ExportButton} section=${section} report=${view} />
      </div>
    </div>
    <${Messages}
      report=${{ messages: report.messages.filter(({ code }) => code === "playoff_unplayed") }}
    />
    <${Notes} ...${props} />
    <${PlayoffOffer} section=${section} report=${report} />
    <${Needed} report=${report} />
    ${
      winners.length > 0 &&
      html`<p class="small">
        <strong class="no-print">${CHECK_AWARDS} </strong>
        ${
          isDeciding(report) &&
          html`Only clinched prizes are shown: see also${" "}
            <a href=${sectionLink(section, "pending")}>those pending</a>.`
        }
      </p>`
    }
    ${
      standings || winners.length > 0
        ? html`<${AwardsTable}
            report=${report}
            standings=${standings}
            contacts=${contacts}
            onExplain=${explain}
          />`
        : html`<${Empty} icon="trophy" title="No winners yet">
            ${NO_WINNERS[report.state] ?? "No prize was won."}
          <//>`
    }
    ${winners.some(isBarring) && html`<p class="small proviso">* ${BARRING}</p>`}
    ${isFinished(report) && cash && html`<${Fund} report=${report} />`}
    ${file.rulings.length > 0 && html`<${Rulings} version=${version} ...${props} />`}
  `;
}

export const Awards = ({ section }) => html`
  <${WithFile} section=${section}>
    ${(file, { version }) => html`
      <${WithReport} section=${section}>
        ${(report) =>
          html`<${Report} section=${section} report=${report} file=${file} version=${version} />`}
      <//>
    `}
  <//>
`;
