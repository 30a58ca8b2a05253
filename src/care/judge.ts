// Asks for second looks: within a deadline, once for each burst, and only of a model that is up to it.
import pTimeout from "p-timeout";
import { SECOND } from "../clock.js";
import { describeError } from "../errors.js";
import type { Log } from "../log.js";
import type { ChatModel, ChatRequest, ChatResult } from "../models/ports.js";
import type { Crisis } from "../store/tables.js";
import { type Case, passesProbes, secondLook, type Verdict } from "./second-look.js";

export type { Verdict };

const DEADLINE = { served: 4 * SECOND, inProcess: 15 * SECOND };
const BY_GRAVITY: Verdict[] = ["emergency", "self-harm", "abuse", "low"];

export function gravest(verdicts: Verdict[]): Verdict {
  return BY_GRAVITY.find((verdict) => verdicts.includes(verdict)) ?? "none";
}

export function isCrisis(verdict: Verdict): verdict is Crisis {
  return verdict !== "none" && verdict !== "low";
}

interface Parts {
  /** The utility model, while there is one. */
  model(): { model: ChatModel; isInProcess: boolean } | undefined;
  spend(friendId: number, model: ChatModel, request: ChatRequest, signal: AbortSignal): Promise<ChatResult | undefined>;
  log: Pick<Log, "warn">;
}

export class Judge {
  private readonly underWay = new Map<string, Promise<Verdict>>();
  private probing: Promise<boolean> | undefined;

  constructor(private readonly parts: Parts) {}

  /** With no verdict in time, the detectors' own stands, so that an outage never costs a helpline. */
  verdictOn(friendId: number, hit: Omit<Case, "earlier">, recall: () => Promise<Case["earlier"]>): Promise<Verdict> {
    const key = JSON.stringify([friendId, hit]);
    const verdict =
      this.underWay.get(key) ??
      recall()
        .then((earlier) => this.ask(friendId, { ...hit, earlier }))
        .finally(() => this.underWay.delete(key));
    this.underWay.set(key, verdict);
    return verdict;
  }

  /** Whether the model may be asked. One in this process is tried on a few plain cases first, once it has loaded. */
  async isFit(): Promise<boolean> {
    const { model, isInProcess } = this.parts.model() ?? {};
    if (!model || !isInProcess) return Boolean(model);
    this.probing ??= passesProbes((request) => model.run(request)).then(
      (passes) => {
        if (!passes)
          this.parts.log.warn(
            `${model.name} cannot tell a crisis from small talk, so a threshold decides. Set UTILITY_MODEL to a larger model.`,
          );
        return passes;
      },
      () => {
        this.probing = undefined;
        return false;
      },
    );
    return this.probing;
  }

  private async ask(friendId: number, given: Case): Promise<Verdict> {
    const withoutJudge = (given.detection.level === "possible" && given.detection.withoutJudge) || "none";
    const { model, isInProcess } = this.parts.model() ?? {};
    if (!model) return withoutJudge;
    const milliseconds = DEADLINE[isInProcess ? "inProcess" : "served"];
    const signal = AbortSignal.timeout(milliseconds);
    const asking = async () =>
      (await this.isFit())
        ? secondLook((request) => this.parts.spend(friendId, model, request, signal), given)
        : undefined;
    const verdict = await pTimeout(asking(), { milliseconds }).catch((error) =>
      this.parts.log.warn({ friend: friendId }, `No second look, so a threshold decides. ${describeError(error)}`),
    );
    return verdict ?? withoutJudge;
  }
}
