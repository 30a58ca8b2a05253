import { useRef, useState } from "preact/hooks";
import type { FriendView } from "../../../src/server/console/views.js";
import { request } from "../api.js";
import { Action } from "../parts/action.js";

export function GuestLink({ friend: { id, label, guestLink: link } }: { friend: FriendView }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  const path = `friends/${id}/guest-link`;

  async function copy(url: string) {
    field.current?.select();
    // A page served over plain HTTP on a LAN has no clipboard.
    if (!navigator.clipboard) throw new Error("This browser will not copy for the page. The link is selected for you.");
    await navigator.clipboard.writeText(url);
    setCopied(url);
  }

  return (
    <section class="card stack" aria-label="Guest link">
      <h2>Guest link</h2>
      {link ? (
        <>
          <input ref={field} class="input" readOnly aria-label="Their link" value={link.url} />
          <p class="muted">
            {link.expired ? "Expired on " : "Whoever has it can read this thread and text as them. It works until "}
            {new Date(link.expiresAt).toLocaleDateString([], { dateStyle: "long" })}.
          </p>
          {link.isLocal && (
            <p class="note" data-tone="warn">
              Friends elsewhere cannot open this yet. Start a tunnel and set PUBLIC_URL: see docs/going-live.md.
            </p>
          )}
          <div class="row">
            <Action look="button primary" run={() => copy(link.url)}>
              {copied === link.url ? "Copied" : "Copy link"}
            </Action>
            <Action run={() => request("PUT", path)}>Renew</Action>
            <Action
              look="button grave"
              ask={`Revoke the link of ${label}? It stops working at once. Their thread is kept.`}
              run={() => request("DELETE", path)}
            >
              Revoke
            </Action>
          </div>
        </>
      ) : (
        <div class="row">
          <p class="muted grow">Their link was revoked. A new one opens the same thread.</p>
          <Action look="button primary" run={() => request("PUT", path)}>
            Make a new link
          </Action>
        </div>
      )}
    </section>
  );
}
