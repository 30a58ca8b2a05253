import type { VoiceView } from "../../src/server/setup/views.js";
import { request } from "../console/api.js";
import { Action } from "../console/parts/action.js";
import { Card } from "../console/parts/page.js";
import { Proposals } from "../console/proposals.js";
import { Run } from "./run.js";

const month = (at: number): string => new Date(at).toLocaleDateString([], { month: "long", year: "numeric" });
const counted = (count: number, one: string): string => `${count.toLocaleString()} ${one}${count === 1 ? "" : "s"}`;

export function Learned({ view: { learned, runs, unavailable } }: { view: VoiceView }) {
  if (!learned) return <p class="empty">Nothing has been imported yet.</p>;
  const { messages, chats, since, until, largest, habits } = learned;
  return (
    <>
      <Card title="What it holds">
        <p>
          {counted(messages, "message")} in {counted(chats, "chat")},{" "}
          {[...new Set([month(since), month(until)])].join(" to ")}.
        </p>
        <div class="columns">
          <div>
            <h3>Your largest chats</h3>
            <ul class="muted">
              {largest.map(({ name, messages }, place) => (
                <li key={place}>
                  <bdi>{name}</bdi>: {counted(messages, "message")}
                </li>
              ))}
            </ul>
          </div>
          <div>
            <h3>How you type</h3>
            <ul class="muted">
              {habits.map((habit) => (
                <li key={habit}>{habit}</li>
              ))}
              {habits.length === 0 && <li>There is too little to tell yet.</li>}
            </ul>
          </div>
        </div>
        <p class="note">
          A chat goes only to the friend whom you link it to, and the model that answers them is sent parts of it. Every
          friend gets your habits and small talk. Passwords and codes are dropped, and sensitive messages are kept from
          hosted models, but some of each get through.
        </p>
      </Card>
      <Proposals>
        {unavailable ? undefined : (
          <Run run={runs.facts}>
            <div class="row">
              <Action run={() => request("POST", "runs/facts", {})}>Draft facts</Action>
            </div>
          </Run>
        )}
      </Proposals>
    </>
  );
}
