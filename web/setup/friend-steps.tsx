import { useState } from "preact/hooks";
import type { AttentionView, FriendList, InvitationsView } from "../../src/server/console/views.js";
import type { GuideView } from "../../src/server/setup/views.js";
import { request, useLive } from "../console/api.js";
import { ChatQuestionRow } from "../console/friends/chats.js";
import { CopyLink } from "../console/friends/copy-link.js";
import { Invitations } from "../console/friends/invitations.js";
import { Action } from "../console/parts/action.js";
import { Form, Tick } from "../console/parts/form.js";
import { Card, Loading } from "../console/parts/page.js";
import { changeSettings } from "./change.js";
import { Outside, SecretField } from "./parts.js";

export function BotStep({ bot: { isOn, isPaired } }: GuideView) {
  const [webhookHost, setWebhookHost] = useState<string>();
  const [pairing, setPairing] = useState<{ url: string; words: string }>();
  async function connect({ token, takeOver }: Record<string, string>) {
    const answer = await changeSettings<{ webhookHost?: string }>("setup/bot", { token, takeOver: Boolean(takeOver) });
    setWebhookHost(answer.webhookHost);
    if (answer.webhookHost)
      throw new Error(`This bot’s messages go to ${answer.webhookHost}. Take it over, or make a new bot.`);
  }
  const form = (
    <Form submit="Connect" clears save={connect}>
      <SecretField label="The bot’s token" name="token" />
      {webhookHost && <Tick name="takeOver">Take it over, so that {webhookHost} gets nothing more</Tick>}
    </Form>
  );
  if (!isOn)
    return (
      <Card title="Make a bot for friends to text">
        <ol class="numbered">
          <li>
            In Telegram, open <Outside href="https://t.me/BotFather">@BotFather</Outside> and send it /newbot.
          </li>
          <li>Give the bot a name, and a username that ends in “bot”.</li>
          <li>Paste the token that it gives you here.</li>
        </ol>
        {form}
        <p class="muted">
          It is free, and answers only those whom you let in. SMS and WhatsApp are under Channels, in{" "}
          <a href="#/settings">Settings</a>.
        </p>
      </Card>
    );
  return (
    <>
      <Card title="Telegram is connected">
        <details>
          <summary>Use another bot</summary>
          {form}
        </details>
      </Card>
      <Card title={isPaired ? "Your phone is paired" : "Pair your own phone"}>
        <p class="muted">It gets the alerts, and you can answer friends and give commands from it.</p>
        {!isPaired && pairing && (
          <CopyLink
            url={pairing.url}
            label="The link for your own phone"
            about={<p class="muted">{pairing.words}</p>}
          />
        )}
        {!isPaired && !pairing && (
          <div class="row">
            <Action look="button primary" run={async () => setPairing(await request("POST", "setup/pairing"))}>
              Make my link
            </Action>
          </div>
        )}
      </Card>
    </>
  );
}

export function InviteStep({ steps }: GuideView) {
  const { view: ways, problem } = useLive<InvitationsView>("invitations");
  const { view: attention } = useLive<AttentionView>("attention");
  const { view: list } = useLive<FriendList>("friends?order=name");
  const here = list?.friends.filter(
    ({ standing, isOwnersPhone, latest }) => standing === "welcome" && !isOwnersPhone && latest,
  );
  if (!ways) return <Loading problem={problem} />;
  return (
    <>
      {steps[0]?.state !== "done" && (
        <p class="note" data-tone="warn">
          Friends get no replies until you have given <a href="#/setup/name">your name</a>.
        </p>
      )}
      {attention && attention.links.length > 0 && (
        <Card title="Check who came">
          <ul class="rows">
            {attention.links.map((question) => (
              <ChatQuestionRow key={`${question.friend.id} ${question.chat.key}`} {...question} />
            ))}
          </ul>
        </Card>
      )}
      {ways.app ? (
        <Invitations view={ways} />
      ) : (
        <p class="empty">
          <a href="#/setup/bot">Connect Telegram</a> to invite somebody there, or make a guest link under{" "}
          <a href="#/friends">Friends</a>.
        </p>
      )}
      {here && here.length > 0 && (
        <Card title="Here now">
          <div class="row">
            {here.map(({ id, label }) => (
              <a key={id} class="button" href={`#/conversations/${id}`}>
                <bdi>{label}</bdi>
              </a>
            ))}
          </div>
        </Card>
      )}
    </>
  );
}
