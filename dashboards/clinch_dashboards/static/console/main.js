// The director's console: who is signed in decides what is shown, and the address decides where.

import { keepScrollPositions } from "../shared/back.js";
import { useHash } from "../shared/hooks.js";
import { html, render, useLayoutEffect, useRef } from "../shared/view.js";
import { Away, away } from "./computer/away.js";
import { ComputerPage } from "./computer/computer.js";
import { Frame } from "./frame.js";
import { Overlays } from "./kit/overlays.js";
import { Loaded, useRead } from "./kit/service.js";
import { sendAs } from "./results/outbox.js";
import { routeOf } from "./routes.js";
import { Invitation } from "./start/invitation.js";
import { SignIn } from "./start/sign-in.js";
import { Tournaments } from "./start/tournaments.js";
import { Tournament } from "./tournament/tournament.js";

function Console() {
  const source = useRead("/api/session");
  const route = routeOf(useHash());
  const session = source.data;
  const wasSignedIn = useRef(false);
  wasSignedIn.current ||= Boolean(session?.role);
  useLayoutEffect(() => {
    if (session) sendAs(session.name);
  }, [session?.name]);
  const absence = away.use();
  if (absence) return html`<${Away} ...${absence} />`;
  if (!session) return html`<${Frame}><${Loaded} source=${source} /><//>`;
  if (!session.role) return html`<${SignIn} again=${wasSignedIn.current} />`;
  if (route.invitation)
    return html`<${Invitation} session=${session} invitation=${route.invitation} />`;
  const id = session.tournament ?? route.tournament;
  if (!id && route.page === "computer") return html`<${ComputerPage} session=${session} />`;
  return id
    ? html`<${Tournament} key=${id} id=${id} session=${session} route=${route} />`
    : html`<${Tournaments} session=${session} />`;
}

keepScrollPositions();
render(html`<${Console} /><${Overlays} />`, document.body);
