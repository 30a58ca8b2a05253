// The account, its numbers and its Messaging Services, with Twilio's own field names.
import { sendJson } from "../http.js";
import { newSid, refuse } from "./api.js";

export function newAccount(number) {
  return { type: "Full", status: "active", numbers: [newNumber(number)], services: [] };
}

export function newNumber(phone_number, fields) {
  const capabilities = { sms: true, mms: true, voice: true };
  return {
    sid: newSid("PN"),
    phone_number,
    capabilities,
    sms_url: "",
    sms_method: "POST",
    sms_application_sid: "",
    ...fields,
  };
}

/** `pool` is the numbers in it. */
export function newService(pool, fields) {
  return {
    sid: newSid("MG"),
    pool,
    inbound_request_url: null,
    inbound_method: "POST",
    use_inbound_webhook_on_number: false,
    ...fields,
  };
}

/** Where Twilio would deliver a text to this number. */
export function webhookOf({ account }, phoneNumber) {
  const service = account.services.find(({ pool }) => pool.includes(phoneNumber));
  if (service && !service.use_inbound_webhook_on_number)
    return `${service.inbound_method} ${service.inbound_request_url}`;
  const number = account.numbers.find(({ phone_number }) => phone_number === phoneNumber);
  return number.sms_application_sid || `${number.sms_method} ${number.sms_url}`;
}

/** Answers a request about the account, and tells whether it was one. */
export function answerAccount({ account, accountSid }, request, response) {
  const { pathname, searchParams } = request.url;
  const base = `/2010-04-01/Accounts/${accountSid}`;
  const number = account.numbers.find(({ sid }) => pathname === `${base}/IncomingPhoneNumbers/${sid}.json`);
  const service = account.services.find(({ sid }) => pathname.startsWith(`/v1/Services/${sid}`));
  const page = (key, items) => sendJson(response, 200, { [key]: items, meta: { key, next_page_url: null } });

  if (pathname === `${base}.json`)
    sendJson(response, 200, { sid: accountSid, type: account.type, status: account.status });
  else if (pathname === `${base}/IncomingPhoneNumbers.json`) {
    const matches = account.numbers.filter(({ phone_number }) =>
      phone_number.includes(searchParams.get("PhoneNumber") ?? ""),
    );
    sendJson(response, 200, { incoming_phone_numbers: matches, page: 0, next_page_uri: null });
  } else if (pathname === "/v1/Services") page("services", account.services);
  else if (service && pathname.endsWith("/PhoneNumbers")) {
    page(
      "phone_numbers",
      service.pool.map((phone_number) => ({ phone_number, service_sid: service.sid })),
    );
  } else if (number || service) update(number ?? service, request, response);
  else return false;
  return true;
}

function update(resource, { bytes }, response) {
  const changes = [...new URLSearchParams(bytes.toString())].map(([name, value]) => [
    name.replace(/\B[A-Z]/g, "_$&").toLowerCase(),
    value,
  ]);
  for (const [field, value] of changes) {
    if (!(field in resource)) return refuse(response, 400, 20001);
    if (field.endsWith("_url") && !/^https?:\/\/\S+$/.test(value)) return refuse(response, 400, 21402);
    if (field.endsWith("_method") && !["GET", "POST"].includes(value)) return refuse(response, 400, 21403);
  }
  sendJson(response, 200, Object.assign(resource, Object.fromEntries(changes)));
}
