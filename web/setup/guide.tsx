import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { PersonaFile } from "../../src/server/console/views.js";
import type { GuideView, StepKey, VoiceView } from "../../src/server/setup/views.js";
import { request, useLive } from "../console/api.js";
import { Action, Problem } from "../console/parts/action.js";
import { Field, Form, ZoneField } from "../console/parts/form.js";
import { Card, Loading, Page } from "../console/parts/page.js";
import { TryIt } from "../console/persona.js";
import { go } from "../console/route.js";
import { BotStep, InviteStep } from "./friend-steps.js";
import { Import } from "./import.js";
import { Learned } from "./learned.js";
import { ModelStep } from "./model-step.js";
import { STEPS } from "./steps.js";
import "./setup.css";

const STATES = { done: "done", skipped: "skipped", open: "to do" };

const mark = (key: StepKey | "all", state: "done" | "skipped") => request("PUT", `setup/steps/${key}`, { state });

/** Opens the console on the guide, until that is finished or skipped. */
export function useGuideFirst(): void {
  useEffect(() => {
    if (location.hash) return;
    request<GuideView>("GET", "setup").then(
      ({ isFirstPage }) => isFirstPage && !location.hash && location.replace("#/setup"),
      () => {},
    );
  }, []);
}

export function GuidePage({ part }: { part: string }) {
  const { view, problem } = useLive<GuideView>("setup");
  const steps = view?.steps ?? [];
  const place = steps.findIndex(({ key }) => key === part);
  const [step, before, next] = [steps[place], steps[place - 1], steps[place + 1]];
  // In the address, so that the page stays on a step when it is done.
  useEffect(() => {
    const first =
      steps.find(({ state }) => state === "open") ?? steps.find(({ state }) => state === "skipped") ?? steps[0];
    if (first && !step) location.replace(`#/setup/${first.key}`);
  }, [view, part]);
  if (!view || !step) return <Loading problem={problem} />;

  const { key } = step;
  const hasVoice = steps.some((one) => one.key === "archive" && one.state === "done");
  const isDone = step.state === "done" || (key === "learned" && hasVoice);
  async function leave(to: StepKey | undefined, state: "done" | "skipped") {
    await mark(key, state);
    if (!to) await mark("all", "done");
    go(to ? `setup/${to}` : "");
  }
  return (
    <Page key={key} title="Set up your stand-in" about="Any step can wait until later.">
      <div class="setup guide">
        <nav aria-label="Steps">
          <ol>
            {steps.map((one, index) => (
              <li key={one.key}>
                <a href={`#/setup/${one.key}`} data-state={one.state} aria-current={one === step ? "step" : undefined}>
                  <span class="step-mark" aria-hidden="true">
                    {one.state === "done" ? "✓" : index + 1}
                  </span>
                  <span class="step-title">{STEPS[one.key].title}</span>
                  <span class="spoken-only">, {STATES[one.state]}</span>
                </a>
              </li>
            ))}
          </ol>
        </nav>
        <div class="stack">
          <header>
            <h2 class="step-heading">{STEPS[key].title}</h2>
            <p class="muted">{STEPS[key].about}</p>
          </header>
          {key === "name" && <NameStep onSaved={() => leave(next?.key, "done")} />}
          {key === "model" && <ModelStep {...view} />}
          {key === "archive" && (
            <WithVoice
              show={(voice) => (
                <Card title="Import">
                  <Import view={voice} />
                </Card>
              )}
            />
          )}
          {key === "learned" && <WithVoice show={(voice) => <Learned view={voice} />} />}
          {key === "chat" && <TryIt />}
          {key === "bot" && <BotStep {...view} />}
          {key === "invite" && <InviteStep {...view} />}
          <div class="row onward" data-pinned={isDone && key !== "chat"}>
            {before && (
              <a class="button" href={`#/setup/${before.key}`}>
                Back
              </a>
            )}
            <Action
              look={isDone ? "button primary" : "button"}
              run={() => leave(next?.key, isDone ? "done" : "skipped")}
            >
              {isDone ? (next ? "Continue" : "Finish") : "Skip for now"}
            </Action>
            {view.isFirstPage && next && (
              <Action look="text-button leave" run={() => mark("all", "skipped").then(() => go(""))}>
                Skip set-up
              </Action>
            )}
          </div>
        </div>
      </div>
    </Page>
  );
}

function WithVoice({ show }: { show(view: VoiceView): VNode }) {
  const { view, problem } = useLive<VoiceView>("voice");
  return view ? show(view) : <Loading problem={problem} />;
}

function NameStep({ onSaved }: { onSaved(): Promise<void> }) {
  const { view, problem } = useLive<PersonaFile>("persona");
  if (!view?.fields) return view ? <Problem text={view.problem ?? ""} /> : <Loading problem={problem} />;
  const { name, city, timezone, bio } = view.fields;
  async function save(fields: Record<string, string>) {
    if (!fields.name?.trim()) throw new Error("Fill in your name.");
    await request("PUT", "persona", { version: view?.version, fields });
    await onSaved();
  }
  return (
    <Card title="Who are you?">
      <Form submit="Save and continue" draft="your name" save={save}>
        <div class="columns">
          <Field label="Your first name" name="name" value={name} hint="As friends know it" />
          <Field label="Your city" name="city" value={city} hint="If you like" />
          <ZoneField value={timezone || Intl.DateTimeFormat().resolvedOptions().timeZone} hint="This machine’s" />
        </div>
        <Field label="A sentence or two about you" name="bio" rows={3} value={bio} hint="Any friend may hear this." />
      </Form>
    </Card>
  );
}
