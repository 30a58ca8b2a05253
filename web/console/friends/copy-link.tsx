import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Action } from "../parts/action.js";
import { Qr } from "./qr.js";

interface Props {
  url: string;
  /** Names the field. */
  label: string;
  about: ComponentChildren;
  /** More buttons. */
  children?: ComponentChildren;
}

/** A link to pass on: as text, as a QR code, and with a button that copies it. */
export function CopyLink({ url, label, about, children }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");

  async function copy() {
    field.current?.select();
    // A page served over plain HTTP on a LAN has no clipboard.
    if (!navigator.clipboard) throw new Error("This browser will not copy for the page. The link is selected for you.");
    await navigator.clipboard.writeText(url);
    setCopied(url);
  }

  return (
    <div class="way-in">
      <div class="stack">
        <input ref={field} class="input" readOnly aria-label={label} value={url} />
        {about}
        <div class="row">
          <Action look="button primary" run={copy}>
            {copied === url ? "Copied" : "Copy link"}
          </Action>
          {children}
        </div>
      </div>
      <Qr url={url} of="the link" />
    </div>
  );
}
