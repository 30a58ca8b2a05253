// A program's own models, held to what the service counts on: a deadline, a whole price, and only `Fault`s.

import pTimeout from "p-timeout";
import { describeError, Fault, UserError } from "../errors.js";
import { plainAnswer } from "./answer.js";
import type { ChatModel, Model, Models, Role } from "./ports.js";
import { withAnySignal } from "./signals.js";

/** One for each role that the program fills itself. It takes the place of what the settings say for that role. */
export type GivenModels = Pick<Models, Role>;

export function guardModels(given: GivenModels, deadlines: Record<Role, number>): GivenModels {
  const entries = Object.entries(given).filter(([, model]) => model) as [Role, Model<unknown, object>][];
  return Object.fromEntries(
    entries.map(([role, model]) => {
      if (!(role in deadlines))
        throw new UserError(`"${role}" is no role. They are ${Object.keys(deadlines).join(", ")}.`);
      const held = guarded(model, deadlines[role]);
      return [
        role,
        role === "image" || role === "speech" ? held : answeringPlainly(held as ChatModel, model as ChatModel),
      ];
    }),
  );
}

function answeringPlainly(held: ChatModel, own: ChatModel): ChatModel {
  return {
    ...held,
    canScore: own.canScore,
    givesSeveral: own.givesSeveral?.bind(own),
    async run(request, signal) {
      const result = await held.run(request, signal);
      const others = result.others?.map(({ text, truncated }) => ({
        text: plainAnswer(text, request).text,
        truncated,
      }));
      return { ...result, ...plainAnswer(result.text, request), ...(others && { others }) };
    },
  };
}

function guarded<Request, Result>(model: Model<Request, Result>, milliseconds: number): Model<Request, Result> {
  const maxCost = (request: Request): number => Math.ceil(model.maxCost(request));
  return {
    name: model.name,
    maxCost,
    async run(request, calledOff) {
      try {
        const result = await withAnySignal([AbortSignal.timeout(milliseconds), calledOff], (signal) =>
          pTimeout(model.run(request, signal), { milliseconds, signal }),
        );
        return { ...result, cost: Math.ceil(result.cost ?? maxCost(request)) };
      } catch (error) {
        if (error instanceof Fault) throw error;
        throw new Fault(`${model.name} failed: ${describeError(error)}`, { retryable: true, mayHaveHappened: true });
      }
    },
  };
}
