// What the service says of the computer that it runs on, where `clinchboard start` began it.

import { useFetched } from "../../shared/hooks.js";
import { useEffect, useState } from "../../shared/view.js";
import { useRead } from "../kit/service.js";

export const COMPUTER = "/api/computer";
const ASK_EVERY = 2_000;

/** Its data is `{managed, computer}`; `computer` is null but for the owner on that computer. */
export const useComputer = (wanted = true) => useFetched(wanted ? COMPUTER : null);

/** As useComputer, and asked for again and again while there is something to follow. */
export function useComputerLive() {
  const [turn, setTurn] = useState(0);
  const source = useRead(COMPUTER, turn);
  const here = Boolean(source.data?.computer);
  useEffect(() => {
    const timer = here && setInterval(() => setTurn((last) => last + 1), ASK_EVERY);
    return () => clearInterval(timer);
  }, [here]);
  return source;
}
