// A stand-in for Twilio's messaging API and for the phones behind it. It refuses what Twilio refuses.
import { randomBytes } from "node:crypto";
import { listen, sendJson } from "./http.js";
import { answerAccount, newAccount } from "./twilio/account.js";
import { hasCredentials, newSid, refuse, toResource } from "./twilio/api.js";
import { listMedia, listMessages } from "./twilio/list.js";
import { startMedia } from "./twilio/media.js";
import { createMessage } from "./twilio/send.js";
import { postReport, postText, takeText } from "./twilio/webhooks.js";

export { sign } from "./twilio/webhooks.js";

/**
 * `onSend` gets each valid send, and `onList` each list request. Either may return nothing, `{ status, code }` to refuse,
 * or `{ accept, then: "hang" | "reset" | "stall-body" | 500 }`. `routes` takes further handlers, by "METHOD /path".
 */
export async function startTwilio() {
  const accountSid = newSid("AC");
  const authToken = randomBytes(16).toString("hex");
  const number = "+14155550100";
  const accountPath = `/2010-04-01/Accounts/${accountSid}`;
  const media = await startMedia();

  const server = await listen(async (request, response) => {
    const { pathname } = request.url;
    twilio.requests.push({ method: request.method, url: request.url, headers: request.headers });
    const isOtherAccount = pathname.startsWith("/2010-04-01/Accounts/") && !pathname.startsWith(accountPath);
    if (!hasCredentials(twilio, request) || isOtherAccount) return refuse(response, 401, 20003);
    const route = `${request.method} ${pathname}`;
    if (twilio.routes[route]) return twilio.routes[route](request, response);
    if (route === `POST ${accountPath}/Messages.json`) return createMessage(twilio, request, response);
    if (route === `GET ${accountPath}/Messages.json`) return listMessages(twilio, request, response);
    if (route.startsWith("GET") && pathname.endsWith("/Media.json")) return listMedia(twilio, request, response);
    if (route === "POST /v2/Indicators/Typing.json") return showTyping(request, response);
    const one = twilio.sent.find(({ sid }) => route === `GET ${accountPath}/Messages/${sid}.json`);
    if (one) return sendJson(response, 200, toResource(twilio, one, one.price ?? twilio.price));
    if (answerAccount(twilio, request, response)) return;
    if (request.method === "GET" && media.redirect(pathname, response)) return;
    refuse(response, 404, 20404);
  });

  function showTyping({ bytes }, response) {
    const { channel, messageId } = Object.fromEntries(new URLSearchParams(String(bytes)));
    const text = twilio.received.find(({ sid }) => sid === messageId);
    if (channel !== "whatsapp" || !text?.from.startsWith("whatsapp:")) return refuse(response, 400, 20001);
    twilio.typing.push(messageId);
    sendJson(response, 200, { success: true });
  }

  const twilio = {
    url: server.url,
    accountSid,
    authToken,
    number,
    env: {
      TWILIO_ACCOUNT_SID: accountSid,
      TWILIO_AUTH_TOKEN: authToken,
      TWILIO_PHONE_NUMBER: number,
      TWILIO_API_URL: server.url,
    },
    /** Accepted outbound messages, in order. */
    sent: [],
    /** Inbound messages, in order. */
    received: [],
    /** The inbound messages under which typing was shown. */
    typing: [],
    /** Every send that had the right credentials, accepted or not. A refused one has `refused`, its error code. */
    attempts: [],
    /** Every request to the API's origin, and to the origin that media redirects to. */
    requests: [],
    mediaRequests: media.requests,
    /** The numbers that have texted STOP. */
    blocked: new Set(),
    /** Its type and status, its numbers and its Messaging Services. */
    account: newAccount(number),
    /** What a sent message has cost when it is fetched, unless it has a `price` of its own. Without either, it is not yet known. */
    price: undefined,
    routes: {},
    onSend: undefined,
    onList: undefined,

    /** Holds an attachment and gives its MediaUrl. */
    host: (attachment, messageSid = newSid("MM")) =>
      server.url + media.add(`${accountPath}/Messages/${messageSid}/Media/${newSid("ME")}`, attachment),
    text: (publicUrl, message) => postText(twilio, publicUrl, message),
    /** A friend texts, at the time `at` if given, and no webhook gets through. */
    miss: (message) => takeText(twilio, message),
    report: (message, status, errorCode, via) => postReport(twilio, message, status, errorCode, via),
    async close() {
      await Promise.all([server.close(), media.close()]);
    },
  };
  return twilio;
}
