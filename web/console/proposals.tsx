import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ProposalsView } from "../../src/server/console/views.js";
import { keep, kept } from "../chat/kept.js";
import { request, useLive } from "./api.js";
import { Action, Problem } from "./parts/action.js";
import { Field, Form } from "./parts/form.js";
import { Card } from "./parts/page.js";
import { announce } from "./parts/toast.js";

type Proposal = ProposalsView["proposals"][number];

const KINDS = {
  bio: "Bio, to go after your own",
  routine: "Routine, to go after your own",
  fact: "Fact",
  line: "A line that got a laugh",
};

/** `children` take the place of its own button for drafting. */
export function Proposals({ children }: { children?: ComponentChildren }) {
  const { view } = useLive<ProposalsView>("proposals");
  const [asking, setAsking] = useState<string>();
  if (!view?.hasVoice) return null;
  const draft = async (how: object) => setAsking((await request<{ asking?: string }>("POST", "proposals", how)).asking);
  return (
    <Card title="Drafts from your messages">
      <p class="muted">No friend hears any of these until you approve it. After that, every friend may.</p>
      {children}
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
          !children && <Action run={() => draft({})}>Draft facts</Action>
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
        {view.proposals.map((proposal) => (
          <Draft key={keyOf(proposal)} proposal={proposal} />
        ))}
      </ul>
    </Card>
  );
}

/** Approving a fact has the bio drafted anew, which must not cost what was typed over the last. */
function keyOf({ id, kind }: Proposal): string {
  return `proposal ${kind === "bio" || kind === "routine" ? kind : id}`;
}

function Draft({ proposal }: { proposal: Proposal }) {
  const { id, kind, text, evidence } = proposal;
  const draft = keyOf(proposal);
  async function decide(values?: object) {
    await request(values ? "PUT" : "DELETE", `proposals/${id}`, values);
    const typed = kept(draft);
    keep(draft);
    announce(values ? "Approved. Any friend may now hear it." : "The draft is rejected.", () => {
      keep(draft, typed);
      return request("POST", `proposals/${id}/restore`);
    });
  }
  return (
    <li class="stack">
      <Form submit="Approve" draft={draft} save={decide} beside={<Action run={() => decide()}>Reject</Action>}>
        <Field
          label={KINDS[kind]}
          name="text"
          value={text}
          rows={evidence.length === 0 ? 3 : text.length > 35 ? 2 : undefined}
        />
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
  );
}
