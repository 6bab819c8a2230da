// The games that are still running.

import { useShowMore } from "../shared/controls.js";
import { Pairing, openBoards } from "../shared/pairing.js";
import { html } from "../shared/view.js";

export function Games({ report, players, hrefOf, games = report.open_games }) {
  const [shown, more] = useShowMore(openBoards(games), 60);
  return html`
    <ul class="games plain" aria-label="Games still running">
      ${shown.map(
        (game) => html`
          <${Pairing}
            key="${game.round}/${game.board}"
            game=${game}
            report=${report}
            players=${players}
            hrefOf=${hrefOf}
          />
        `,
      )}
    </ul>
    ${more}
  `;
}
