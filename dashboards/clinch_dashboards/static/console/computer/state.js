// What the service says of the computer that it runs on, where `clinchboard start` began it.

import { useFetched } from "../../shared/hooks.js";
import { usePolled } from "../kit/service.js";

export const COMPUTER = "/api/computer";
const ASK_EVERY = 2_000;

/** Its data is `{managed, computer}`; `computer` is null but for the owner on that computer. */
export const useComputer = (wanted = true) => useFetched(wanted ? COMPUTER : null);

/** As useComputer, and asked for again and again while there is something to follow. */
export const useComputerLive = () => usePolled(COMPUTER, ASK_EVERY, ({ computer }) => computer);
