import type { InvitationsView } from "../../../src/server/console/views.js";
import { request } from "../api.js";
import { Action } from "../parts/action.js";
import { Card } from "../parts/page.js";
import { CopyLink } from "./copy-link.js";
import { InviteForm } from "./invite-form.js";

export function Invitations({ view: { app, open } }: { view: InvitationsView }) {
  return (
    <Card title={`Invite on ${app}`}>
      <p class="muted">A link that works once. Whoever opens it and taps Start is let in under this name.</p>
      <InviteForm
        submit={`Make a ${app} link`}
        linked="It is linked once you confirm who joined, unless your export shows that it is with their account."
        save={(values) => request("POST", "invitations", values)}
      />
      {open.length > 0 && (
        <ul class="rows">
          {open.map(({ id, name, url, expiresAt, chat }) => (
            <li key={id}>
              <CopyLink
                url={url}
                label={`The link for ${name}`}
                about={
                  <p class="muted">
                    For <bdi>{name}</bdi>, until {new Date(expiresAt).toLocaleDateString([], { dateStyle: "long" })}.
                    {chat && (
                      <>
                        {" "}
                        Their chat: <bdi>{chat}</bdi>.
                      </>
                    )}
                  </p>
                }
              >
                <Action
                  look="button grave"
                  ask={`Revoke the link for ${name}? If you have sent it, it stops working.`}
                  run={() => request("DELETE", `invitations/${id}`)}
                >
                  Revoke
                </Action>
              </CopyLink>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
