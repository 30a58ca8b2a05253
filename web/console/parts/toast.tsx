// What has just been done. It goes with the page, or with the next change, so an Undo is always of the last thing done here.
import { useLayoutEffect, useState } from "preact/hooks";
import { CHANGED } from "../api.js";
import { Action, Button } from "./action.js";

interface Toast {
  words: string;
  undo?(): Promise<unknown>;
  /** The page that it belongs to. */
  hash: string;
}

let show: (toast: Toast) => void = () => {};
let changedOn = "";

export function announce(words: string, undo?: Toast["undo"]): void {
  // A slow answer can come after the owner has moved on.
  show({ words, undo: changedOn === location.hash ? undo : undefined, hash: location.hash });
}

export function Toasts() {
  const [toast, setToast] = useState<Toast>();
  useLayoutEffect(() => {
    show = setToast;
    addEventListener("hashchange", () => setToast((shown) => (shown?.hash === location.hash ? shown : undefined)));
    addEventListener(CHANGED, (event) => {
      changedOn = (event as CustomEvent<string>).detail;
      setToast(undefined);
    });
  }, []);
  const undo = toast?.undo;
  const takeBack = async () =>
    undo?.().then(
      () => announce("Undone."),
      (error: Error) => announce(`Not undone. ${error.message}`, error.cause ? undefined : undo),
    );
  return (
    <div role="status" class="toasts">
      {toast && (
        <div class="card row">
          <p class="grow">{toast.words}</p>
          {undo && <Action run={takeBack}>Undo</Action>}
          <Button onClick={() => setToast(undefined)}>Close</Button>
        </div>
      )}
    </div>
  );
}
