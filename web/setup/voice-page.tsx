import type { VoiceView } from "../../src/server/setup/views.js";
import { request, useLive } from "../console/api.js";
import { Field, Form, Tick } from "../console/parts/form.js";
import { Card, Loading, Page } from "../console/parts/page.js";
import { Import } from "./import.js";
import { Learned } from "./learned.js";
import { Select } from "./parts.js";
import { Run } from "./run.js";
import "./setup.css";

const BASES: [string, string][] = [
  ["", "SmolLM2, 1.7B: wants a graphics card"],
  ["HuggingFaceTB/SmolLM2-360M", "SmolLM2, 360M: smaller and quicker"],
];

export function VoicePage() {
  const { view, problem } = useLive<VoiceView>("voice");
  return (
    <Page title="Your voice" about="What it has learned from your messages, and how to make it more like you.">
      <div class="setup stack">
        {!view && <Loading problem={problem} />}
        {view && (
          <Card title="Add your chats">
            <Import view={view} />
          </Card>
        )}
        {view?.learned && <Learned view={view} />}
        {view?.learned && !view.unavailable && (
          <>
            <Likeness view={view} />
            <Training view={view} />
          </>
        )}
      </div>
    </Page>
  );
}

function Likeness({ view }: { view: VoiceView }) {
  return (
    <Card title="How like you is it?">
      <p class="muted">
        It answers texts that you really answered, and the two are compared. It asks before it spends.
      </p>
      <Run run={view.runs.likeness}>
        <Form
          submit="Measure it"
          save={(values) => request("POST", "runs/likeness", values)}
          beside={
            view.hasLikenessReport && (
              <a class="button" href="api/console/runs/likeness/report" target="_blank" rel="noreferrer">
                Open the full report
              </a>
            )
          }
        >
          <Field label="How many replies" name="replies" value="100" />
        </Form>
      </Run>
    </Card>
  );
}

function Training({ view }: { view: VoiceView }) {
  const train = ({ alwaysSwitch, other, base, epochs }: Record<string, string>) =>
    request("POST", "runs/train", {
      base: other || base,
      epochs: epochs || undefined,
      alwaysSwitch: Boolean(alwaysSwitch),
    });
  return (
    <Card title="Train a model on your replies">
      <p class="muted">
        On this machine, at no price. It needs the program uv and up to 6 GB of packages, and can take hours. If the new
        model does better and leaks nothing, you are asked whether to switch to it.
      </p>
      <Run run={view.runs.train}>
        <Form submit="Train" save={train}>
          <div class="columns">
            <Select label="Start from" name="base" options={BASES} />
            <Field label="Or from another model" name="other" hint="A Hugging Face name, or a folder" />
            <Field label="Passes over your messages" name="epochs" value="2" />
          </div>
          <Tick name="alwaysSwitch">Switch to it whatever the figures, even if it leaks</Tick>
        </Form>
      </Run>
    </Card>
  );
}
