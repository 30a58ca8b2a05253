import { expect, test } from "vitest";
import { onApiOrigin } from "../../src/channels/twilio/attachments.js";
import { listen } from "../fakes/http.js";
import { connect } from "./setup.js";

const bytes = Buffer.from("a photo");

/** A server of our own in the API's place, with the headers of each request that it got. */
async function connectTo(context, handle, options) {
  const seen = [];
  const server = await listen((request, response) => {
    seen.push(request.headers);
    handle(request, response);
  });
  context.onTestFinished(server.close);
  const connected = await connect(context, { apiUrl: server.url, ...options });
  return {
    ...connected,
    seen,
    url: `${server.url}/2010-04-01/Accounts/${connected.twilio.accountSid}/Messages/MM1/Media/ME1`,
  };
}

test("follows the redirect to another host without the credentials", async (context) => {
  const { twilio, channel } = await connect(context);
  expect(await channel.fetchAttachment(twilio.host({ bytes }), bytes.length)).toEqual(bytes);
  expect(twilio.mediaRequests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test("waits for media that is not ready, twice", async (context) => {
  const { twilio, channel, faultOf } = await connect(context);
  const fetchAfter = (notFoundTimes) => channel.fetchAttachment(twilio.host({ bytes, notFoundTimes }), 100);
  expect(await Promise.all([fetchAfter(2), faultOf(fetchAfter(3))])).toMatchObject([bytes, { retryable: false }]);
});

test("never contacts another origin", async (context) => {
  const { twilio, channel, faultOf, seen } = await connectTo(context, (_, response) => response.end());
  for (const url of [twilio.host({ bytes }), "not a link", "data:,x"]) {
    expect(await faultOf(channel.fetchAttachment(url, 100))).toMatchObject({ retryable: false });
  }
  expect([seen, twilio.requests]).toEqual([[], []]);
});

test("sends credentials only for our account's path", async (context) => {
  const { channel, url, seen } = await connectTo(context, (_, response) => response.end(bytes));
  for (const link of [url, url.replace(/AC\w+/, "ACother"), url.replace("Messages", "../ACother"), `${url}%2F..`]) {
    await channel.fetchAttachment(link, 100);
  }
  expect(seen.map(({ authorization }) => Boolean(authorization))).toEqual([true, false, false, false]);
});

test("follows three redirects and no more", async (context) => {
  const { channel, url, faultOf, seen } = await connectTo(context, (request, response) => {
    const left = Number(request.url.searchParams.get("left"));
    if (left === 0) response.end(bytes);
    else response.writeHead(302, { location: `?left=${left - 1}` }).end();
  });
  expect(await channel.fetchAttachment(`${url}?left=3`, 100)).toEqual(bytes);
  expect(seen.filter(({ authorization }) => authorization)).toHaveLength(1);
  expect(await faultOf(channel.fetchAttachment(`${url}?left=4`, 100))).toMatchObject({ retryable: false });
});

test("stops at the cap, whether or not the size is declared", async (context) => {
  const declared = await connect(context);
  expect(await declared.channel.fetchAttachment(declared.twilio.host({ bytes }), 6)).toBe("too-large");
  const { channel, url } = await connectTo(context, (_, response) => response.write(Buffer.alloc(5000)));
  expect(await channel.fetchAttachment(url, 4000)).toBe("too-large");
});

test("gives up on a download that stalls", async (context) => {
  const { channel, url, faultOf } = await connectTo(context, (_, response) => response.write("x"), { deadlineMs: 500 });
  expect(await faultOf(channel.fetchAttachment(url, 100))).toMatchObject({ retryable: true });
});

test("names the token when it is refused", async (context) => {
  const { twilio, channel, faultOf } = await connect(context, { authToken: "wrong" });
  expect((await faultOf(channel.fetchAttachment(twilio.host({ bytes }), 100))).message).toMatch(/TWILIO_AUTH_TOKEN/);
});

test.for(["https://api.twilio.com", "https://api.dublin.ie1.twilio.com"])(
  "a link on %s is pointed at TWILIO_API_URL",
  (origin) => {
    expect(onApiOrigin(`${origin}/a?b`, "http://127.0.0.1:8000").href).toBe("http://127.0.0.1:8000/a?b");
    expect(() => onApiOrigin(`${origin}.example.com/a`, "http://127.0.0.1:8000")).toThrow(/not on Twilio's API/);
  },
);
