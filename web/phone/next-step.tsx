import type { GuideView } from "../../src/server/setup/views.js";
import { useLive } from "../console/api.js";
import { STEPS } from "../setup/steps.js";

/** Leads from the printed link into the guided set-up, until that is finished or skipped. */
export function NextStep() {
  const { view } = useLive<GuideView>("setup");
  const place = view?.isFirstPage ? view.steps.findIndex(({ state }) => state === "open") : -1;
  const step = view?.steps[place];
  if (!step) return null;
  return (
    <section class="next-step" aria-label="Set-up">
      <p>
        <b>Make it yours.</b> Step {place + 1} of {view.steps.length}: {STEPS[step.key].title}
      </p>
      <a href={`console#/setup/${step.key}`}>{place === 0 ? "Set it up" : "Go on"}</a>
    </section>
  );
}
