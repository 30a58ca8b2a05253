import { useState } from "preact/hooks";
import type { ProposalsView } from "../../src/server/console/views.js";
import { keep } from "../chat/kept.js";
import { request, useLive } from "./api.js";
import { Action, Problem } from "./parts/action.js";
import { Field, Form } from "./parts/form.js";
import { Card } from "./parts/page.js";

const KINDS = {
  bio: "Bio, in place of yours",
  routine: "Routine, in place of yours",
  fact: "Fact",
  line: "A line that got a laugh",
};

export function Proposals() {
  const { view } = useLive<ProposalsView>("proposals");
  const [asking, setAsking] = useState<string>();
  if (!view?.hasVoice) return null;
  const draft = async (how: object) => setAsking((await request<{ asking?: string }>("POST", "proposals", how)).asking);
  return (
    <Card title="Drafts from your messages">
      <p class="muted">No friend hears any of these until you approve it. After that, every friend may.</p>
      {asking && <p class="note">{asking}</p>}
      <div class="row">
        {view.isDrafting ? (
          <p role="status">
            {view.isDraftingBio ? "Drafting a bio from the facts that you approve…" : "Reading your messages…"}
          </p>
        ) : asking ? (
          <>
            <Action look="button primary" run={() => draft({ agreed: true })}>
              Send them
            </Action>
            <Action run={() => draft({ withModel: false })}>Draft without a model</Action>
          </>
        ) : (
          <Action run={() => draft({})}>Draft facts</Action>
        )}
        <Problem text={view.problem ?? ""} />
      </div>
      {view.askingForBio && !asking && (
        <>
          <p class="note">{view.askingForBio}</p>
          <div class="row">
            <Action run={() => request("POST", "proposals/bio")}>Draft a bio</Action>
          </div>
        </>
      )}
      <ul class="rows">
        {view.proposals.map(({ id, kind, text, evidence }) => (
          <li key={id} class="stack">
            <Form
              submit="Approve"
              draft={`proposal ${id}`}
              save={(values) => request("PUT", `proposals/${id}`, values)}
              beside={
                <Action run={() => request("DELETE", `proposals/${id}`).then(() => keep(`proposal ${id}`))}>
                  Reject
                </Action>
              }
            >
              <Field label={KINDS[kind]} name="text" value={text} rows={text.length > 70 ? 3 : undefined} />
              {evidence.length === 0 && <p class="fine-print">From the facts that you have approved.</p>}
              {evidence.slice(0, 3).map((said) => (
                <p key={said.key + said.text} class="fine-print" dir="auto">
                  {new Date(said.at).toLocaleDateString([], { dateStyle: "medium" })}
                  {said.text !== text && `: “${said.text}”`}
                  {said.answers && `, in answer to “${said.answers.text}”`}
                </p>
              ))}
            </Form>
          </li>
        ))}
      </ul>
    </Card>
  );
}
