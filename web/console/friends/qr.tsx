import { useMemo } from "preact/hooks";
import { renderSVG } from "uqr";

export function Qr({ url, of }: { url: string; of: string }) {
  const source = useMemo(() => `data:image/svg+xml,${encodeURIComponent(renderSVG(url, { border: 3 }))}`, [url]);
  return <img class="qr" src={source} alt={`QR code of ${of}`} width={168} height={168} />;
}
