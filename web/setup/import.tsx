import { useRef, useState } from "preact/hooks";
import type { VoiceView } from "../../src/server/setup/views.js";
import { useIncomingFiles } from "../chat/use-incoming-files.js";
import { request } from "../console/api.js";
import { Action, Button, Problem, useWork } from "../console/parts/action.js";
import { Field, Tick } from "../console/parts/form.js";
import { FilePicker } from "../look/file-picker.js";
import { refreshViews } from "./change.js";
import { Exports } from "./exports.js";
import { Progress } from "./parts.js";
import { Run } from "./run.js";

export function Import({ view }: { view: VoiceView }) {
  if (view.unavailable) return <p class="note">{view.unavailable}</p>;
  return (
    <>
      <Run run={view.runs.import}>
        <Drop {...view} />
      </Run>
      <Exports />
    </>
  );
}

function Drop({ limits, messagesApp }: VoiceView) {
  const { problem, attempt } = useWork();
  const [sending, setSending] = useState<{ fraction: number; xhr: XMLHttpRequest }>();
  const [options, picker] = [useRef<HTMLFormElement>(null), useRef<HTMLInputElement>(null)];
  const query = () => new URLSearchParams([...new FormData(options.current ?? undefined)] as [string, string][]);
  const most = `${limits.bytes / 1e9} GB, in up to ${limits.files} files`;

  function send(files: File[]) {
    if (files.length === 0) return;
    void attempt(async () => {
      if (files.length > limits.files || files.reduce((sum, { size }) => sum + size, 0) > limits.bytes)
        throw new Error(`An upload can be ${most}. Export without media, or a few chats at a time.`);
      await upload(`api/console/runs/import?${query()}`, files, setSending).finally(() => setSending(undefined));
      refreshViews();
    });
  }
  const isDragging = useIncomingFiles(send);

  return (
    <>
      {sending ? (
        <div class="row">
          <Progress label="Uploading" fraction={sending.fraction} />
          <Button onClick={() => sending.xhr.abort()}>Cancel</Button>
        </div>
      ) : (
        <div class="drop" data-dragging={isDragging}>
          <p>Drop your exports here.</p>
          <div class="row">
            <button type="button" class="button primary" onClick={() => picker.current?.click()}>
              Choose files
            </button>
            {messagesApp === "readable" && (
              <Action run={() => request("POST", `runs/import/messages-app?${query()}`)}>
                Use this Mac’s messages
              </Action>
            )}
          </div>
          <p class="muted">
            Up to {most}. The upload is deleted once read. Add your contacts as a .vcf file to name the chats.
          </p>
          <FilePicker picker={picker} onChosen={send} />
        </div>
      )}
      <Problem text={problem} />
      <details>
        <summary>Before you drop them: what to leave out</summary>
        <form ref={options} class="stack" onSubmit={(event) => event.preventDefault()}>
          <Field
            label="People to leave out, with commas between"
            name="leaveOut"
            hint="Those you talk to most privately"
          />
          <Tick name="keepGroups">Keep group chats too</Tick>
        </form>
      </details>
    </>
  );
}

/** Not by `fetch`, which cannot tell how far an upload has got. */
function upload(url: string, files: File[], show: (sending: { fraction: number; xhr: XMLHttpRequest }) => void) {
  const [xhr, body] = [new XMLHttpRequest(), new FormData()];
  for (const file of files) body.append("file", file);
  return new Promise<void>((resolve, reject) => {
    xhr.upload.onprogress = ({ loaded, total }) => show({ fraction: loaded / total, xhr });
    xhr.onabort = () => resolve();
    xhr.onerror = () =>
      reject(
        new Error(
          "The upload broke off. Check that the disk has room and nothing else is running, and zip any folder.",
        ),
      );
    xhr.onload = () =>
      xhr.status === 200 ? resolve() : reject(new Error(xhr.response?.error ?? "The upload was refused."));
    xhr.open("POST", url);
    xhr.responseType = "json";
    xhr.send(body);
    show({ fraction: 0, xhr });
  });
}
