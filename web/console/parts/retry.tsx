import type { Failure } from "../../../src/server/console/views.js";
import { request } from "../api.js";
import { Action } from "./action.js";

const MAY_BE_TWICE = "This may or may not have been sent. If it was, they will get it twice.";

export function Retry({ failure: { kind, id, doubtful }, look }: { failure: Failure; look?: string }) {
  return (
    <Action look={look} ask={doubtful ? MAY_BE_TWICE : undefined} run={() => request("POST", `${kind}s/${id}/retry`)}>
      {kind === "turn" ? "Answer again" : "Send again"}
    </Action>
  );
}
