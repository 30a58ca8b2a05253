import type { FriendView } from "../../../src/server/console/views.js";
import { request } from "../api.js";
import { Action } from "../parts/action.js";
import { Card } from "../parts/page.js";
import { CopyLink } from "./copy-link.js";

export function GuestLink({ friend: { id, label, guestLink: link } }: { friend: FriendView }) {
  const path = `friends/${id}/guest-link`;
  const about = link && (
    <>
      <p class="muted">
        {link.expired
          ? "Expired on "
          : "Whoever has it can read this thread, text as them and hear of a linked chat. It works until "}
        {new Date(link.expiresAt).toLocaleDateString([], { dateStyle: "long" })}.
      </p>
      {link.isLocal && (
        <p class="note" data-tone="warn">
          It works on this machine only. For friends elsewhere, set its public https address in Settings, or run{" "}
          <code>npx understudy start --tunnel</code>.
        </p>
      )}
    </>
  );

  return (
    <Card title="Guest link">
      {link ? (
        <CopyLink url={link.url} label="Their link" about={about}>
          <Action run={() => request("PUT", path)}>Renew</Action>
          <Action
            look="button grave"
            ask={`Revoke the link of ${label}? It stops working at once. Their thread is kept.`}
            run={() => request("DELETE", path)}
          >
            Revoke
          </Action>
        </CopyLink>
      ) : (
        <div class="row">
          <p class="muted grow">
            Their link was revoked. A new one opens the same thread, and a linked chat waits until you confirm who has
            come.
          </p>
          <Action look="button primary" run={() => request("PUT", path)}>
            Make a new link
          </Action>
        </div>
      )}
    </Card>
  );
}
