import { Agent } from "node:https";
import type { Twilio } from "twilio";
import { withConnectTimeout } from "../connecting.js";
import type { TwilioSettings } from "./settings.js";

const DEADLINE_MS = 10_000;

/**
 * Twilio's SDK, loaded only now because it is slow to load, with every call sent to `apiUrl` and held to a deadline.
 * Its errors carry the Auth Token: make every call inside `withFaults`.
 */
export async function twilioClient(
  settings: Pick<TwilioSettings, "accountSid" | "authToken" | "apiUrl">,
  deadlineMs = DEADLINE_MS,
): Promise<Twilio> {
  const { default: twilio } = await import("twilio");

  class OneOriginClient extends twilio.RequestClient {
    override request<Data>(options: Parameters<typeof twilio.RequestClient.prototype.request<Data>>[0]) {
      const { pathname, search } = new URL(options.uri);
      const uri = new URL(settings.apiUrl).origin + pathname + search;
      return super.request<Data>({ ...options, uri, logLevel: undefined });
    }
  }

  // A kept-alive connection that has gone stale fails as a reset, which would leave a send's outcome unknown.
  const httpClient = new OneOriginClient({ timeout: deadlineMs, keepAlive: false, maxSockets: 100 });
  const { httpsAgent } = httpClient.axios.defaults;
  if (httpsAgent instanceof Agent) withConnectTimeout(httpsAgent);
  // The SDK has only an idle timeout. The signal also ends a response that trickles.
  httpClient.axios.interceptors.request.use((config) =>
    Object.assign(config, { signal: AbortSignal.timeout(deadlineMs) }),
  );
  return twilio(settings.accountSid, settings.authToken, { httpClient });
}
