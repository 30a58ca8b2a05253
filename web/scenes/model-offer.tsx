import { useState } from "preact/hooks";
import type { Offer } from "../../src/server/phone-view.js";
import { request } from "../console/api.js";
import "./behind-the-scenes.css";

const TITLES = { persona: "Give it a model.", vision: "Let it see photos.", speech: "Let it hear voice notes." };

export function ModelOffer({ role, name, size, fraction, problem }: Offer) {
  const [refusal, setRefusal] = useState("");
  const download = () =>
    request("POST", "model", { role }).then(
      () => setRefusal(""),
      (error: Error) => setRefusal(error.message),
    );
  const sized = size ? ` (${size})` : "";
  return (
    <div class="card model-offer">
      <p>
        <b>{TITLES[role]}</b> {name} runs on this machine: free, private, and with no key.
      </p>
      {fraction === null || problem ? (
        <button type="button" aria-label={`Download ${name}${sized}`} onClick={download}>
          Download{sized}
        </button>
      ) : (
        <label>
          {Math.floor(fraction * 100)}%{size && ` of ${size}`} <progress value={fraction} />
        </label>
      )}
      {(refusal || problem) && <p role="alert">{refusal || problem}</p>}
    </div>
  );
}
