import { useRef, useState } from "preact/hooks";
import type { AttachmentView } from "../../src/server/phone-view.js";
import { Icon } from "../look/icon.js";
import { FilePreview, FileTile } from "./file-preview.js";
import "./attachment.css";

export function Attachment({ attachment, ownCopy }: { attachment: AttachmentView; ownCopy?: File }) {
  const { url, pending, description } = attachment;
  if (url) return <Picture url={url} description={description || "Photo"} />;
  return (
    <div class="attachment">
      {pending && ownCopy ? <FilePreview file={ownCopy} /> : <FileTile label={description || "Photo"} />}
    </div>
  );
}

function Picture({ url, description }: { url: string; description: string }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [brokenUrl, setBrokenUrl] = useState<string>();
  if (url === brokenUrl) {
    return (
      <button type="button" class="attachment" onClick={() => setBrokenUrl(undefined)}>
        <FileTile label="This picture did not load. Try again" />
      </button>
    );
  }
  return (
    <>
      <button
        type="button"
        class="attachment picture"
        aria-haspopup="dialog"
        onClick={() => dialog.current?.showModal()}
      >
        <img src={url} alt={description} onError={() => setBrokenUrl(url)} />
      </button>
      <dialog ref={dialog} class="enlarged" aria-label="Enlarged picture">
        {/* The button fills the dialog, so that a click anywhere closes it. */}
        <button type="button" aria-label="Close" onClick={() => dialog.current?.close()}>
          <Icon name="close" />
        </button>
        <img src={url} alt={description} loading="lazy" />
      </dialog>
    </>
  );
}
