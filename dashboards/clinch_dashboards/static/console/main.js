// The director's console: who is signed in decides what is shown, and the address decides where.

import { useHash } from "../shared/hooks.js";
import { html, render, useLayoutEffect } from "../shared/view.js";
import { Frame } from "./frame.js";
import { Overlays } from "./kit/overlays.js";
import { Loaded, useRead } from "./kit/service.js";
import { sendAs } from "./results/outbox.js";
import { routeOf } from "./routes.js";
import { SignIn } from "./start/sign-in.js";
import { Tournaments } from "./start/tournaments.js";
import { Tournament } from "./tournament/tournament.js";

function Console() {
  const source = useRead("/api/session");
  const route = routeOf(useHash());
  const session = source.data;
  useLayoutEffect(() => sendAs(session?.name), [session?.name]);
  if (!session) return html`<${Frame}><${Loaded} source=${source} /><//>`;
  if (!session.role) return html`<${SignIn} />`;
  const id = session.tournament ?? route.tournament;
  return id
    ? html`<${Tournament} key=${id} id=${id} session=${session} route=${route} />`
    : html`<${Tournaments} session=${session} />`;
}

addEventListener("hashchange", () => scrollTo(0, 0));
render(html`<${Console} /><${Overlays} />`, document.body);
