import { UnsupportedParameter } from "./refusals.js";

/**
 * Runs `attempt` with the optional parameters. If the server turns one of them down, it joins `unsupported`, which
 * later calls share, and the request is made without it. A refused request costs nothing, so this is still one attempt.
 */
export async function adapting<Optional extends object, Result>(
  unsupported: Set<string>,
  optional: () => Optional,
  attempt: (parameters: Partial<Optional>) => Promise<Result>,
): Promise<Result> {
  for (;;) {
    const parameters = Object.fromEntries(Object.entries(optional()).filter(([name]) => !unsupported.has(name)));
    try {
      return await attempt(parameters as Partial<Optional>);
    } catch (error) {
      if (!(error instanceof UnsupportedParameter && error.parameter in parameters)) throw error;
      unsupported.add(error.parameter);
    }
  }
}
