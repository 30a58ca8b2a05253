import { request } from "../api.js";
import { Action } from "./action.js";
import { announce } from "./toast.js";

export function FalseAlarm({ id, look }: { id: number; look?: string }) {
  return (
    <Action
      look={look}
      ask="Was this a false alarm? The stand-in will then go on as if it had given no helpline."
      run={async () => announce((await request<{ say: string }>("POST", `alarms/${id}/false`)).say)}
    >
      False alarm
    </Action>
  );
}
