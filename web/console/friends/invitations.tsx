import type { InvitationsView } from "../../../src/server/console/views.js";
import { request } from "../api.js";
import { Action } from "../parts/action.js";
import { Field, Form } from "../parts/form.js";
import { Card } from "../parts/page.js";
import { CopyLink } from "./copy-link.js";

export function Invitations({ view: { app, open } }: { view: InvitationsView }) {
  return (
    <Card title={`Invite on ${app}`}>
      <p class="muted">A link that works once. Whoever opens it and taps Start is let in under this name.</p>
      <Form submit={`Make a ${app} link`} clears save={(values) => request("POST", "invitations", values)}>
        <Field label="Name" name="name" hint="Sam" />
      </Form>
      {open.length > 0 && (
        <ul class="rows">
          {open.map(({ id, name, url, expiresAt }) => (
            <li key={id}>
              <CopyLink
                url={url}
                label={`The link for ${name}`}
                about={
                  <p class="muted">
                    For <bdi>{name}</bdi>, until {new Date(expiresAt).toLocaleDateString([], { dateStyle: "long" })}.
                  </p>
                }
              >
                <Action look="button grave" run={() => request("DELETE", `invitations/${id}`)}>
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
