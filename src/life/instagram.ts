// The three calls that publish a story. Instagram's own words are never passed on, since they can quote the token.

import { z } from "zod";
import { MINUTE, SECOND } from "../clock.js";
import { connectFailure, Fault } from "../errors.js";
import type { InstagramSettings } from "../settings/instagram.js";

const DEADLINE = 30 * SECOND;
const RATE_LIMITS = [4, 17, 32, 613, 80002];

const withId = z.object({ id: z.string().regex(/^[\w-]+$/) });
const withStatus = z.object({ status_code: z.enum(["IN_PROGRESS", "FINISHED", "ERROR", "EXPIRED", "PUBLISHED"]) });
const refusal = z.object({
  error: z.object({ code: z.number(), error_subcode: z.number().optional(), is_transient: z.boolean().optional() }),
});

export function instagram({ token, accountId, apiUrl }: InstagramSettings) {
  async function call<Value>(
    method: "GET" | "POST",
    path: string,
    fields: Record<string, string>,
    shape: z.ZodType<Value>,
  ) {
    const form = new URLSearchParams({ ...fields, access_token: token });
    const [url, body] = method === "GET" ? [`${apiUrl}/${path}?${form}`] : [`${apiUrl}/${path}`, form];
    const answer = await fetch(url, { method, body, signal: AbortSignal.timeout(DEADLINE), redirect: "error" })
      .then((response) => response.json())
      .catch((error) => {
        const code = connectFailure(error);
        if (code) throw new Fault(`Instagram cannot be reached (${code}). Check the network.`, { retryable: true });
      });
    const { data } = shape.safeParse(answer);
    if (data) return data;
    throw faultOf(refusal.safeParse(answer).data?.error);
  }

  return {
    async makeContainer(imageUrl: string): Promise<string> {
      const fields = { media_type: "STORIES", image_url: imageUrl, is_ai_generated: "true" };
      return (await call("POST", `${accountId}/media`, fields, withId)).id;
    },
    statusOf: async (container: string) =>
      (await call("GET", container, { fields: "status_code" }, withStatus)).status_code,
    publish: (container: string) => call("POST", `${accountId}/media_publish`, { creation_id: container }, withId),
  };
}

function faultOf(error: z.infer<typeof refusal>["error"] | undefined): Fault {
  if (!error)
    return new Fault("Instagram did not answer properly. Check the network.", {
      retryable: true,
      mayHaveHappened: true,
    });
  const { code, error_subcode: subcode, is_transient } = error;
  const permanent = (words: string): Fault => new Fault(words, { retryable: false });
  if (code === 190) return permanent("Instagram does not accept INSTAGRAM_TOKEN. Make a new one.");
  if (subcode === 2207051 || subcode === 2207050)
    return permanent("Instagram took it for spam, or has restricted the account. Open the Instagram app.");
  if (subcode === 2207042) return permanent("The account has reached Instagram's daily limit. Try tomorrow.");
  if (subcode === 2207052 || subcode === 2207003)
    return new Fault("Instagram could not fetch the picture. Check PUBLIC_URL with `npx understudy doctor`.", {
      retryable: true,
    });
  if (RATE_LIMITS.includes(code))
    return new Fault("Instagram asks for fewer calls.", { retryable: true, retryAfterMs: MINUTE });
  const retryable = Boolean(is_transient) || [-1, 1, 2, 24, 9007].includes(code);
  const fix = retryable
    ? ""
    : " Check INSTAGRAM_ACCOUNT_ID, that it is a Business account, and the token's permissions.";
  return new Fault(`Instagram answered with error ${code}${subcode ? `/${subcode}` : ""}.${fix}`, { retryable });
}
