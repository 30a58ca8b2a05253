import type { VNode } from "preact";
import type { AttentionView } from "../../src/server/console/views.js";
import { inPlainWords } from "../look/plain-words.js";
import { request, useLive } from "./api.js";
import { ChatQuestionRow } from "./friends/chats.js";
import { Allow, Avatar, Block } from "./friends/standing.js";
import { Action } from "./parts/action.js";
import { FalseAlarm } from "./parts/false-alarm.js";
import { Field, Form, Tick } from "./parts/form.js";
import { Card, Loading, Page, When } from "./parts/page.js";
import { Retry } from "./parts/retry.js";
import { announce } from "./parts/toast.js";
import { OutOfBudget } from "./spending.js";

const ALERTS = {
  trouble: ["May be in trouble", "bad"],
  wanted: ["Wants you", "warn"],
  question: ["Question", "plain"],
  invitation: ["Invitation", "warn"],
  relay: ["Wrote back", "warn"],
  budget: ["Budget", "warn"],
  fault: ["Fault", "warn"],
  bot: ["Another program", "plain"],
  link: ["Chat to link", "plain"],
};

export function AttentionPage() {
  const { view, problem } = useLive<AttentionView>("attention");
  return (
    <Page title="Needs you" about="What the stand-in cannot settle by itself.">
      {view ? <Lists view={view} isStale={Boolean(problem)} /> : <Loading problem={problem} />}
    </Page>
  );
}

function Lists({ view, isStale }: { view: AttentionView; isStale: boolean }) {
  const { alerts, failures, delays, strangers, pictures, links, counts, isOutOfBudget } = view;
  if (!isOutOfBudget && !Object.values(counts).some(Boolean))
    return isStale ? null : <p class="empty">All is well. Alerts, failures and strangers will show here.</p>;
  return (
    <>
      {isOutOfBudget && <OutOfBudget />}
      <List title="Alerts" count={counts.alerts}>
        {alerts.map(({ id, kind, text, friendId, at, alarmId }) => (
          <li key={id} class="row">
            <div class="grow">
              <p>
                <span class="tag" data-tone={ALERTS[kind][1]}>
                  {ALERTS[kind][0]}
                </span>{" "}
                <When at={at} />
              </p>
              <p class="as-typed">{friendId ? text : inPlainWords(text)}</p>
              {kind === "question" && <Answer id={id} />}
            </div>
            {friendId && (
              <a class="button" href={`#/conversations/${friendId}`}>
                Open conversation
              </a>
            )}
            {alarmId && <FalseAlarm id={alarmId} />}
            <Dismiss path={`alerts/${id}`} what="alert" />
          </li>
        ))}
      </List>
      <List title="Still being tried" count={counts.delays}>
        {delays.map(({ kind, friend, problem, at }) => (
          <li key={friend.id}>
            <p>
              <a class="text-button" href={`#/conversations/${friend.id}`}>
                {kind === "turn"
                  ? `${friend.label} is waiting for an answer`
                  : `A message to ${friend.label} has not gone`}
              </a>{" "}
              <When at={at} />
            </p>
            <p class="muted">{inPlainWords(problem)}</p>
          </li>
        ))}
      </List>
      <List title="Chats to link" count={counts.links}>
        {links.map((question) => (
          <ChatQuestionRow key={`${question.friend.id} ${question.chat.key}`} {...question} />
        ))}
      </List>
      <List title="Failures" count={counts.failures}>
        {failures.map(({ friend, text, at, ...failure }) => (
          <li key={`${failure.kind} ${failure.id}`} class="row">
            <div class="grow">
              <p>
                <a class="text-button" href={`#/conversations/${friend.id}`}>
                  {failure.kind === "turn"
                    ? `${friend.label} got no answer`
                    : `A message did not reach ${friend.label}`}
                </a>{" "}
                <When at={at} />
              </p>
              <p class="one-line">
                “<bdi>{text}</bdi>”
              </p>
              <p class="muted">{inPlainWords(failure.problem)}</p>
            </div>
            <Retry failure={failure} look="button primary" />
            <Dismiss path={`${failure.kind}s/${failure.id}`} what="failure" />
          </li>
        ))}
      </List>
      <List title="Pictures waiting" count={counts.pictures}>
        {pictures.map(({ id, url, friend, at }) => (
          <li key={id} class="row">
            <div class="grow">
              <p>
                <b>{friend.label}</b> <When at={at} />
              </p>
              <p class="muted">No moderation could check this, so the stand-in has not seen it.</p>
              <details>
                <summary>Show it</summary>
                <img src={url} alt={`Sent by ${friend.label}`} width="240" loading="lazy" />
              </details>
            </div>
            <Action look="button primary" run={() => request("POST", `pictures/${id}/allow`)}>
              Let it answer
            </Action>
            <Action ask="Delete this picture for good?" run={() => request("POST", `pictures/${id}/delete`)}>
              Delete
            </Action>
          </li>
        ))}
      </List>
      <List title="Strangers waiting" count={counts.strangers}>
        {strangers.map((friend) => (
          <li key={friend.id} class="row">
            <a class="person grow" href={`#/conversations/${friend.id}`}>
              <Avatar friend={friend} />
              <div>
                <p>
                  <b>{friend.label}</b> {friend.latest && <When at={friend.latest.at} />}
                </p>
                <p class="muted one-line">
                  <bdi>{friend.latest?.text}</bdi>
                </p>
              </div>
            </a>
            <Allow friend={friend} />
            <Block friend={friend} />
          </li>
        ))}
      </List>
    </>
  );
}

function Dismiss({ path, what }: { path: string; what: string }) {
  async function run() {
    await request("POST", `${path}/dismiss`);
    announce(`The ${what} is dismissed.`, () => request("POST", `${path}/restore`));
  }
  return <Action run={run}>Dismiss</Action>;
}

function Answer({ id }: { id: number }) {
  return (
    <Form
      submit="Send answer"
      draft={`answer ${id}`}
      save={({ text, asFact }) => request("POST", `alerts/${id}/answer`, { text, asFact: asFact === "on" })}
    >
      <Field label="Your answer, as a whole sentence" name="text" hint="My first cat was called Biscuit" />
      <Tick name="asFact">Also make it a fact that any friend may hear</Tick>
    </Form>
  );
}

interface ListProps {
  title: string;
  count: number;
  children: VNode[];
}

function List({ title, count, children }: ListProps) {
  const shown = children.length;
  if (shown === 0) return null;
  return (
    <Card title={title}>
      <ul class="rows">{children}</ul>
      {count > shown && <p class="muted">{count - shown} older ones follow as you deal with these.</p>}
    </Card>
  );
}
