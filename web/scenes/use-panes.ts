import { useState } from "preact/hooks";

type Pane = "chat" | "scenes";
/** A turn to mark. Each new object brings it into view. */
export type Spotlight = { turnId: number } | null;

/** A wide screen shows the chat beside "behind the scenes". On a narrow one, `pane` is the one in front. */
export function usePanes() {
  const [pane, setPane] = useState<Pane>("chat");
  const [spotlight, setSpotlight] = useState<Spotlight>(null);
  function show(next: Pane, turnId?: number) {
    setPane(next);
    setSpotlight(turnId === undefined ? null : { turnId });
  }
  const spotlightIn = (wanted: Pane) => (wanted === pane ? spotlight : null);
  return { pane, show, spotlightIn, clearSpotlight: () => setSpotlight(null) };
}
