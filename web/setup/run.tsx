import type { ComponentChildren } from "preact";
import type { RunView } from "../../src/server/setup/views.js";
import { request } from "../console/api.js";
import { Action, Problem } from "../console/parts/action.js";
import { Form, Tick } from "../console/parts/form.js";
import { Progress } from "./parts.js";

const CANCELLED = {
  import: "Cancelled. An import is kept whole or not at all.",
  facts: "Cancelled. What was drafted so far is kept.",
  likeness: "Cancelled.",
  train: "Cancelled. Training again with the same choices goes on from where it stopped.",
};

/** A command: its progress and questions while it runs, and otherwise its last outcome and the `children` that start it. */
export function Run({ run, children }: { run?: RunView; children: ComponentChildren }) {
  if (!run) return <>{children}</>;
  const { id, kind, state, progress, question, summary, problem, output } = run;
  const isOver = state !== "running" && state !== "cancelling";
  const cancel = <Action run={() => request("DELETE", `runs/${id}`)}>Cancel</Action>;
  return (
    <>
      {isOver && children}
      {question && <Question key={question.text} id={id} question={question} cancel={cancel} />}
      {!isOver && !question && (
        <div class="row">
          {state === "cancelling" ? (
            <Progress label="Cancelling" />
          ) : (
            <>
              <Progress label={progress?.label ?? "Working"} fraction={progress?.fraction} />
              {cancel}
            </>
          )}
        </div>
      )}
      {(state === "done" || state === "cancelled") && (
        <p class="note" role="status">
          {state === "done" ? (summary ?? "Done.") : CANCELLED[kind]}
        </p>
      )}
      {state === "failed" && <Problem text={problem ?? "It stopped. What it printed says why."} />}
      {output && (
        <details open={kind === "train" || (state === "failed" && !problem)}>
          <summary>{state === "done" ? "Its report" : "What it printed"}</summary>
          <pre class="output">{output}</pre>
        </details>
      )}
    </>
  );
}

function Question({
  id,
  question,
  cancel,
}: {
  id: number;
  question: NonNullable<RunView["question"]>;
  cancel: ComponentChildren;
}) {
  const { text, choices, likely } = question;
  async function answer({ value }: Record<string, string>) {
    if (!value) throw new Error("Choose one first.");
    await request("PUT", `runs/${id}/answer`, { value });
  }
  if (choices[0]?.value === "yes")
    return (
      <>
        <p class="note" role="status">
          {text}
        </p>
        <div class="row">
          {choices.map(({ value, label }) => (
            <Action key={value} look={value === "yes" ? "button primary" : "button"} run={() => answer({ value })}>
              {label}
            </Action>
          ))}
        </div>
      </>
    );
  return (
    <Form submit="Go on" save={answer} beside={cancel}>
      <fieldset class="choices">
        <legend>{text}</legend>
        {choices.map(({ value, label }) => (
          <Tick key={value} type="radio" name="value" value={value} defaultChecked={value === likely}>
            <bdi>{label}</bdi>
          </Tick>
        ))}
      </fieldset>
    </Form>
  );
}
