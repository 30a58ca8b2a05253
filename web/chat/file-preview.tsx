import { useEffect, useMemo, useState } from "preact/hooks";
import { Icon } from "../look/icon.js";

/** A file from this device. Most browsers cannot draw HEIC, which the server can read, so that shows by name. */
export function FilePreview({ file }: { file: File }) {
  const url = useMemo(() => URL.createObjectURL(file), [file]);
  const [undrawableUrl, setUndrawableUrl] = useState<string>();
  useEffect(() => () => URL.revokeObjectURL(url), [url]);

  if (url === undrawableUrl) return <FileTile label={file.name} />;
  return <img src={url} alt={file.name} onError={() => setUndrawableUrl(url)} />;
}

export function FileTile({ label }: { label: string }) {
  return (
    <span class="file-tile">
      <Icon name="file" />
      <span>{label}</span>
    </span>
  );
}
