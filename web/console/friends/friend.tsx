import { useRef } from "preact/hooks";
import type { FriendView } from "../../../src/server/console/views.js";
import { request, useLive } from "../api.js";
import { Action } from "../parts/action.js";
import { Field, Form, Tick, ZoneField } from "../parts/form.js";
import { Card, Loading, Page } from "../parts/page.js";
import { announce } from "../parts/toast.js";
import { Chats } from "./chats.js";
import { GuestLink } from "./guest-link.js";
import { Corrections, Memories, Reminders } from "./knowledge.js";
import { Quiz } from "./quiz.js";
import { SamePerson } from "./same-person.js";
import { Allow, Block, Pause, Tags } from "./standing.js";

const COUNTRY_NAMES = new Intl.DisplayNames("en", { type: "region" });

export function FriendPage({ id }: { id: number }) {
  const { view: friend, problem } = useLive<FriendView>(`friends/${id}`);
  const form = useRef<HTMLDivElement>(null);
  if (!friend) {
    return (
      <Page title="Friend">
        <Loading problem={problem} />
      </Page>
    );
  }
  const { details, label, reachedAt, standing } = friend;
  const stays = `Their ${friend.isGuest ? "link" : "number or id"} is kept, with any block or opt-out.`;
  const others =
    friend.joined.length > 0 && new Intl.ListFormat("en").format(friend.joined.map((one) => one.reachedAt));
  async function save({ minor, ...values }: Record<string, string>) {
    const put = (body: object) => request("PUT", `friends/${id}`, body);
    const was = { ...details, minor: friend?.minor };
    await put({ ...values, minor: minor === "on" });
    announce("Saved.", () => put(was).then(() => form.current?.querySelector("form")?.reset()));
  }
  async function erase() {
    await request("POST", `friends/${id}/erase`);
    announce(`All messages, pictures, memories and details of ${label} are erased. ${stays}`);
  }
  return (
    <Page title={label} about={[reachedAt !== label && reachedAt, ...friend.choices].filter(Boolean).join(" · ")}>
      <div class="row">
        <a class="button" href={`#/conversations/${id}`}>
          Open conversation
        </a>
        {standing === "welcome" ? <Pause friend={friend} /> : <Allow friend={friend} />}
        {standing !== "blocked" && <Block friend={friend} />}
        <Tags friend={friend} />
      </div>
      {friend.isGuest && <GuestLink friend={friend} />}
      <div class="columns">
        <div ref={form} class="stack">
          <Card title="Details">
            <Form key={friend.erasedAt} submit="Save details" draft={`details ${id} ${friend.erasedAt}`} save={save}>
              <div class="columns">
                <Field label="Name" name="name" value={details.name} />
                <Field label="Relationship" name="relationship" value={details.relationship} hint="my sister" />
                <Field label="Tone" name="tone" value={details.tone} hint="teasing, no swearing" />
                <ZoneField value={details.timezone} hint="The persona’s" />
                <Field
                  label="Country, for helplines"
                  name="country"
                  value={details.country && COUNTRY_NAMES.of(details.country)}
                  hint="By number or zone"
                  list="countries"
                />
                <datalist id="countries">
                  {friend.countries.map((code) => (
                    <option key={code} value={COUNTRY_NAMES.of(code)} />
                  ))}
                </datalist>
              </div>
              <Tick name="minor" defaultChecked={friend.minor}>
                Is a minor: stricter content rules, and it never texts first
              </Tick>
            </Form>
          </Card>
          <Chats friend={friend} />
        </div>
        <div class="stack">
          <Memories friend={friend} />
          <Corrections friend={friend} />
          {friend.reminders.length > 0 && <Reminders friend={friend} />}
          {!friend.isGroup && <Quiz friend={friend} />}
        </div>
      </div>
      <div class="columns">
        {!friend.isGroup && <SamePerson friend={friend} />}
        <Card title="Their data">
          <p class="muted">
            JSON holds everything, pictures included. CSV holds the messages, for a spreadsheet.
            {others && ` Both include their thread on ${others}.`}
          </p>
          <div class="row">
            {["json", "csv"].map((format) => (
              <a key={format} class="button" href={`api/console/friends/${id}/export.${format}`} download>
                Export {format.toUpperCase()}
              </a>
            ))}
            <Action
              look="button grave"
              ask={`Erase all messages, pictures, memories and details of ${label}${others ? `, with their thread on ${others}` : ""}? This cannot be undone. ${stays}`}
              run={erase}
            >
              Erase
            </Action>
          </div>
        </Card>
      </div>
    </Page>
  );
}
