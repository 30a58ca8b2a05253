import { sendJson } from "../http.js";
import { failAsTold, refuse, toResource } from "./api.js";

/** Messages in both directions, newest first, a page at a time. */
export async function listMessages(twilio, { url }, response) {
  const query = Object.fromEntries(url.searchParams);
  if (failAsTold(response, await twilio.onList?.(query))) return;
  const size = Number(query.PageSize ?? 50);
  if (!Number.isInteger(size) || size < 1 || size > 1000) return refuse(response, 400, 20007);
  const page = Number(query.Page ?? 0);

  const matching = [...twilio.received, ...twilio.sent]
    .filter(({ to }) => !query.To || to === query.To)
    .sort((a, b) => a.at - b.at)
    .reverse()
    .map((message) => toResource(twilio, message))
    .filter((message) => Object.entries(query).every(([name, value]) => passes(message, name, value)));
  const link = (number) => `${url.pathname}?${new URLSearchParams({ ...query, PageSize: size, Page: number })}`;
  sendJson(response, 200, {
    messages: matching.slice(page * size, (page + 1) * size),
    page,
    page_size: size,
    uri: link(page),
    first_page_uri: link(0),
    previous_page_uri: page > 0 ? link(page - 1) : null,
    next_page_uri: matching.length > (page + 1) * size ? link(page + 1) : null,
  });
}

function passes(message, filter, value) {
  // A message that is still queued has no date sent, so any date filter hides it.
  const sentAt = Date.parse(message.date_sent);
  if (filter === "From") return message.from === value;
  if (filter === "DateSent>") return sentAt >= Date.parse(value);
  if (filter === "DateSent<") return sentAt <= Date.parse(value);
  if (filter === "DateSent") return Math.floor(sentAt / 86_400_000) === Math.floor(Date.parse(value) / 86_400_000);
  return true;
}

/** The attachments of one inbound message. */
export function listMedia(twilio, { url }, response) {
  const message = twilio.received.find(({ sid }) => url.pathname.endsWith(`/Messages/${sid}/Media.json`));
  if (!message) return refuse(response, 404, 20404);
  const media = message.mediaUrls.map((link, index) => ({
    sid: link.split("/").at(-1),
    parent_sid: message.sid,
    content_type: message.mediaTypes[index] ?? "application/octet-stream",
    uri: `${new URL(link).pathname}.json`,
  }));
  sendJson(response, 200, { media_list: media, page: 0, page_size: 50, uri: url.pathname, next_page_uri: null });
}
