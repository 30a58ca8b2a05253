import { useLayoutEffect, useState } from "preact/hooks";

/** Takes files pasted or dropped anywhere on the page, and tells whether some are being dragged over it. */
export function useIncomingFiles(onFiles: (files: File[]) => void): boolean {
  const [dragging, setDragging] = useState(false);

  useLayoutEffect(() => {
    function take(event: Event, transfer: DataTransfer | null) {
      setDragging(false);
      if (!transfer?.files.length) return;
      event.preventDefault();
      onFiles([...transfer.files]);
    }
    function onPaste(event: ClipboardEvent) {
      // Word processors put a picture of the copied words beside the words, and the words are what was meant.
      if (!event.clipboardData?.types.includes("text/rtf")) take(event, event.clipboardData);
    }
    function onDragOver(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(true);
    }
    const listening = new AbortController();
    const { signal } = listening;
    document.addEventListener("paste", onPaste, { signal });
    document.addEventListener("dragover", onDragOver, { signal });
    document.addEventListener("dragleave", (event) => event.relatedTarget ?? setDragging(false), { signal });
    document.addEventListener("drop", (event) => take(event, event.dataTransfer), { signal });
    return () => listening.abort();
  }, [onFiles]);

  return dragging;
}
