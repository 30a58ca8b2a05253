import { useRef } from "preact/hooks";
import type { FriendRow, InvitationsView } from "../../../src/server/console/views.js";
import { Icon } from "../../look/icon.js";
import { request, useLive } from "../api.js";
import { Button } from "../parts/action.js";
import { Field } from "../parts/form.js";
import { Card, Loading, Page } from "../parts/page.js";
import { go } from "../route.js";
import { Invitations } from "./invitations.js";
import { InviteForm } from "./invite-form.js";
import { Qr } from "./qr.js";
import { Avatar, Tags } from "./standing.js";
import { useFriendList } from "./use-friend-list.js";

export function FriendsPage() {
  const { friends, problem, search, searchBox, pager } = useFriendList("name");
  const { view: ways } = useLive<InvitationsView>("invitations");
  const forms = useRef<HTMLDivElement>(null);
  const add = (path: string) => async (values: object) => {
    go(`friends/${(await request<{ id: number }>("POST", path, values)).id}`);
  };
  return (
    <Page title="Friends" about="Who can text your stand-in, and what it knows of each.">
      {(search || Boolean(friends?.length)) && (
        <div class="row">
          <div class="grow">{searchBox}</div>
          <Button onClick={() => forms.current?.querySelector("input")?.focus()}>Invite</Button>
        </div>
      )}
      {!friends && <Loading problem={problem} />}
      {friends?.length === 0 && <p class="empty">{search ? "Nobody matches that." : "No friends here yet."}</p>}
      {friends && friends.length > 0 && (
        <div class="card">
          <ul class="rows" aria-label="Friends">
            {friends.map((friend) => (
              <li key={friend.id}>
                <a class="person" href={`#/friends/${friend.id}`}>
                  <Avatar friend={friend} />
                  <div>
                    <p class="name-line">
                      <b class="one-line">{friend.label}</b> <Tags friend={friend} />
                    </p>
                    <p class="muted">{describe(friend)}</p>
                  </div>
                  <Icon name="chevron" />
                </a>
              </li>
            ))}
          </ul>
        </div>
      )}
      {pager}
      <div ref={forms} class="stack">
        {ways?.app && <Invitations view={ways} />}
        <div class="columns">
          <Card title="Invite by guest link">
            <p class="muted">A private chat in their browser. It needs no phone number.</p>
            <InviteForm
              submit="Make a guest link"
              linked="It is linked once they have written, and you confirm who it is."
              save={add("guests")}
            />
          </Card>
          <Card title="Add by number">
            <p class="muted">
              They are answered when they text{ways?.contact && ` ${ways.contact.address}`}. Nothing is sent now.
            </p>
            <InviteForm submit="Add friend" linked="It is linked at once, so check the number." save={add("friends")}>
              <Field label="Number" name="number" hint="+1 415 555 0123" />
            </InviteForm>
            {ways?.contact && (
              <details>
                <summary>QR code</summary>
                <Qr url={ways.contact.url} of={ways.contact.address} />
              </details>
            )}
          </Card>
        </div>
      </div>
    </Page>
  );
}

function describe({ label, reachedAt, guestLink, latest, standing }: FriendRow): string {
  const link = guestLink && standing === "welcome" && (guestLink.expired ? "link expired" : "link works");
  return [reachedAt === label ? "No name yet" : reachedAt, link, !latest && "no messages yet"]
    .filter(Boolean)
    .join(" · ");
}
