// How a friend is shown, and the switches on them, wherever they appear.
import type { FriendSummary } from "../../../src/server/console/views.js";
import { Icon } from "../../look/icon.js";
import { request } from "../api.js";
import { Action } from "../parts/action.js";
import "./friends.css";

type Props = { friend: FriendSummary };

export function Avatar({ friend: { id, label } }: Props) {
  const [initial] = /^\p{L}/u.exec(label) ?? [];
  return (
    <span class="avatar" data-shade={initial ? id % 5 : "none"} aria-hidden="true">
      {initial ?? "#"}
    </span>
  );
}

export function Tags({ friend }: Props) {
  const tags = [
    friend.standing === "stranger" && ["Stranger", "warn"],
    friend.standing === "blocked" && ["Blocked", "bad"],
    friend.optedOut && ["Opted out", "bad"],
    friend.paused && ["Paused", "warn"],
    friend.aside && ["Stepped aside", "bad"],
    friend.inPerson && ["With you", "plain"],
    friend.isOwnersPhone && ["You", "plain"],
    friend.minor && ["Minor", "plain"],
  ].filter((tag) => tag !== false);
  return tags.map(([words, tone]) => (
    <span key={words} class="tag" data-tone={tone}>
      {words}
    </span>
  ));
}

export function Allow({ friend }: Props) {
  return (
    <Action look="button primary" run={() => request("PUT", `friends/${friend.id}/standing`, { standing: "allowed" })}>
      Allow
    </Action>
  );
}

export function Block({ friend }: Props) {
  return (
    <Action
      look="button grave"
      ask={`Block ${friend.label}? They get no more answers, and unsent messages to them are cancelled.`}
      run={() => request("PUT", `friends/${friend.id}/standing`, { standing: "blocked" })}
    >
      Block
    </Action>
  );
}

export function Pause({ friend }: Props) {
  const { id } = friend;
  const paused = friend.paused || friend.aside;
  return (
    <>
      {friend.inPerson && <Action run={() => request("POST", `friends/${id}/hand-back`)}>Hand back</Action>}
      <Action run={() => request("PUT", `friends/${id}/paused`, { paused: !paused })}>
        <Icon name={paused ? "play" : "pause"} /> {paused ? "Resume" : "Pause"}
      </Action>
    </>
  );
}
