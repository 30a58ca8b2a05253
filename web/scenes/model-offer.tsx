import { useState } from "preact/hooks";
import type { PhoneView } from "../../src/server/phone-view.js";
import { request } from "../console/api.js";

export function ModelOffer({ name, size, fraction, problem }: NonNullable<PhoneView["offer"]>) {
  const [refusal, setRefusal] = useState("");
  const download = () =>
    request("POST", "model", {}).then(
      () => setRefusal(""),
      (error: Error) => setRefusal(error.message),
    );
  return (
    <div class="card model-offer">
      <p>
        <b>Give it a model.</b> {name} runs on this machine: free, private, and with no key.
      </p>
      {fraction === null || problem ? (
        <button type="button" onClick={download}>
          Download ({size})
        </button>
      ) : (
        <label>
          {Math.floor(fraction * 100)}% of {size} <progress value={fraction} />
        </label>
      )}
      {(refusal || problem) && <p role="alert">{refusal || problem}</p>}
    </div>
  );
}
