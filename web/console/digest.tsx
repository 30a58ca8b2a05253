import { useState } from "preact/hooks";
import type { DigestView } from "../../src/server/console/digest.js";
import { kept } from "../chat/kept.js";
import { request, useLive } from "./api.js";
import { Action, Button } from "./parts/action.js";
import { Field, Form } from "./parts/form.js";
import { Card, Loading, Page, When } from "./parts/page.js";
import { announce } from "./parts/toast.js";
import "./digest.css";

const ASKS: Record<string, string> = {
  invitation: "invited you",
  question: "asked",
  wanted: "wants you",
  relay: "wrote back",
};
const FLAGS = {
  helpline: ["Given a helpline", "bad"],
  low: ["Seems low", "warn"],
  unanswered: ["Got no answer", "warn"],
};
const SPANS = { day: "Past day", week: "Past week" };
/** Slower than other pages, since each look reads the day's threads. */
const POLL_MS = 10_000;

export function DigestPage() {
  const [span, setSpan] = useState<keyof typeof SPANS>("day");
  return (
    <Page title="Digest" about="What your friends have told your stand-in. They may think that you know.">
      <div class="digest stack">
        <div class="row">
          {(["day", "week"] as const).map((each) => (
            <Button key={each} aria-pressed={each === span} onClick={() => setSpan(each)}>
              {SPANS[each]}
            </Button>
          ))}
        </div>
        <Lists key={span} span={span} />
      </div>
    </Page>
  );
}

function Lists({ span }: { span: keyof typeof SPANS }) {
  const { view, problem } = useLive<DigestView>(`digest?span=${span}`, POLL_MS);
  if (!view) return <Loading problem={problem} />;
  const { waiting, friends, best, textedAt } = view;
  const withNews = friends.filter(({ news, flags }) => news.length + flags.length > 0);
  const others = friends.filter((friend) => !withNews.includes(friend));
  return (
    <>
      {waiting.length > 0 && (
        <Card title="Awaiting your answer">
          <ul class="rows">
            {waiting.map((item) => (
              <Waiting key={item.id} {...item} />
            ))}
          </ul>
        </Card>
      )}
      <Friends title="News" friends={withNews} />
      <Friends title={withNews.length > 0 ? "Who else wrote" : "Who wrote"} friends={others} />
      {friends.length === 0 && <p class="empty">No friend has written in the past {span}.</p>}
      {best && (
        <Card title="Best exchange">
          <Name {...best} />
          <Quote words={best.said} />
          <p class="quote ours" dir="auto">
            <span class="spoken-only">Your stand-in: </span>
            {best.reply}
          </p>
        </Card>
      )}
      {textedAt !== null && (
        <p class="muted">This goes to your phone at {textedAt}:00, on days when a friend has written.</p>
      )}
    </>
  );
}

function Waiting({ id, kind, words, at, isGroup, ...friend }: DigestView["waiting"][number]) {
  const draft = `digest ${id}`;
  const [isAnswering, setAnswering] = useState(Boolean(kept(draft)));
  const variables = { who: `#${friend.friendId}`, alertId: String(id) };
  async function answer(key: string, more?: object) {
    const order = { key, friendId: friend.friendId, variables: { ...variables, ...more }, confirmed: true };
    announce((await request<{ say: string }>("POST", "commands", { order })).say);
  }
  async function leave() {
    await request("POST", `alerts/${id}/dismiss`);
    announce("Left. Nothing was sent.", () => request("POST", `alerts/${id}/restore`));
  }
  return (
    <li class="stack">
      <p>
        <Name {...friend} /> {ASKS[kind]} <When at={at} />
      </p>
      {words && <Quote words={words} />}
      {isAnswering ? (
        <Form
          submit="Send as yourself"
          draft={draft}
          save={({ text }) => answer("answer", { text })}
          onClose={() => setAnswering(false)}
        >
          <Field
            label={isGroup ? "Your answer, which the whole group reads" : `Your answer to ${friend.label}`}
            name="text"
          />
        </Form>
      ) : (
        <div class="row">
          {kind === "invitation" &&
            ["Yes", "No"].map((word) => (
              <Action
                key={word}
                ask={`Say ${word.toLowerCase()} to ${friend.label}, as yourself?`}
                run={() => answer(word.toLowerCase())}
              >
                {word}
              </Action>
            ))}
          <Button onClick={() => setAnswering(true)}>Reply</Button>
          <Action run={leave}>Leave it</Action>
        </div>
      )}
    </li>
  );
}

function Friends({ title, friends }: { title: string; friends: DigestView["friends"] }) {
  if (friends.length === 0) return null;
  return (
    <Card title={title}>
      <ul class="rows">
        {friends.map(({ texts, news, line, notes, flags, ...friend }) => (
          <li key={friend.friendId} class="stack">
            <p class="row">
              <Name {...friend} />
              <span class="muted">{texts === 1 ? "1 text" : `${texts} texts`}</span>
              {flags.map((flag) => (
                <span key={flag} class="tag" data-tone={FLAGS[flag][1]}>
                  {FLAGS[flag][0]}
                </span>
              ))}
            </p>
            {(line ? [line] : news).map((words) => (
              <Quote key={words} words={words} />
            ))}
            {notes.length > 0 && <p class="muted">It noted: {notes.join(" ")}</p>}
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Name({ friendId, label }: { friendId: number; label: string }) {
  return (
    <a class="name" href={`#/conversations/${friendId}`}>
      <bdi>{label}</bdi>
    </a>
  );
}

function Quote({ words }: { words: string }) {
  return (
    <p class="quote" dir="auto">
      {words}
    </p>
  );
}
