import { inspect } from "node:util";
import { expect } from "vitest";
import { twilioChannel } from "../../src/channels/twilio/channel.js";
import { Fault } from "../../src/errors.js";
import { startTwilio } from "../fakes/twilio.js";

export const FRIEND = "+14155550123";

export async function connect(context, { deadlineMs, ...overrides } = {}) {
  const twilio = await startTwilio();
  context.onTestFinished(twilio.close);
  const { accountSid, authToken, url } = twilio;
  const settings = { accountSid, authToken, apiUrl: url, publicUrl: "https://bot.example.com", ...overrides };
  const message = (fields) => ({
    token: "t1",
    medium: "sms",
    from: twilio.number,
    to: FRIEND,
    text: "private",
    ...fields,
  });

  /** The Fault that a call ends in, checked to give nothing away. */
  async function faultOf(call) {
    const fault = await call.then(
      () => undefined,
      (error) => error,
    );
    expect(fault).toBeInstanceOf(Fault);
    for (const secret of [authToken, "Basic ", "own text"]) expect(inspect(fault, { depth: 9 })).not.toContain(secret);
    expect(fault.message).not.toContain("private");
    return fault;
  }
  return { twilio, settings, channel: twilioChannel(settings, deadlineMs), message, faultOf };
}
