// The public page that tells friends what happens to their texts, filled from this installation's settings.

import { readFileSync } from "node:fs";
import type { FastifyInstance } from "fastify";
import ipaddr from "ipaddr.js";
import Mustache from "mustache";
import { LOCAL_ROLES, ROLES } from "../models/ports.js";
import { packageFile } from "../package-files.js";
import type { Service } from "../service.js";
import { isLoopback } from "../settings/fields.js";

const OWN_MACHINE = "A model on the owner's own machine";
const PRIVATE_NAME = /^[^.]+$|\.(local|localhost|localdomain|internal|lan|home|corp|svc|home\.arpa|ts\.net)$/;

export function servePrivacyPage(app: FastifyInstance, service: Service): void {
  // Not `fillPrompt`, which leaves values unescaped.
  const template = readFileSync(packageFile("prompts", "pages", "privacy.html"), "utf8");
  app.get<{ Querystring: { guest?: string } }>("/privacy", async ({ query }, reply) =>
    reply
      .type("text/html; charset=utf-8")
      .header("content-security-policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
      .send(Mustache.render(template, await factsOf(service, query.guest !== undefined))),
  );
}

/** A guest's texts go by no carrier. */
async function factsOf(service: Service, isForGuest: boolean): Promise<object> {
  const apps = isForGuest ? [] : service.channels.all.filter(({ carrier }) => carrier);
  const isModerated = service.models.moderation !== undefined && !(await service.store.keyValues.get("unmoderated"));
  const { profile, isSample } = service.persona();
  const { retentionDays: days, roles, web } = service.settings;
  // As in a look-up: where SearXNG is unset or fails, the utility model's own search, or else Wikipedia.
  const searcher = service.models.webSearch ? "model" : "wikipedia";
  const usesByProvider = new Map<string, Record<string, boolean>>();
  for (const { role, baseUrl, sources } of Object.values(roles)) {
    const provider = providerAt(baseUrl);
    const moderates = isModerated && sources.baseUrl === "OPENAI_BASE_URL";
    usesByProvider.set(provider, {
      ...usesByProvider.get(provider),
      [role]: true,
      ...(moderates && { moderation: true }),
      ...(role === "utility" && searcher === "model" && { search: true }),
    });
  }
  const local = LOCAL_ROLES.filter((role) => service.localModels.of(role));
  for (const role of local) usesByProvider.set(OWN_MACHINE, { ...usesByProvider.get(OWN_MACHINE), [role]: true });
  const ownRoles = ROLES.filter((role) => service.models[role] && !roles[role] && !local.some((one) => one === role));
  if (ownRoles.length > 0)
    usesByProvider.set("A model that the owner chose", Object.fromEntries(ownRoles.map((role) => [role, true])));
  return {
    name: profile.name,
    isSample,
    carriers: apps.map(({ carrier }) => carrier),
    byApp: apps.length > 0,
    byNumber: apps.some(({ contact }) => contact),
    byCarrier: !isForGuest && Boolean(service.settings.twilio),
    providers: [...usesByProvider].map(([provider, uses]) => ({ provider, ...uses })),
    lookUps: service.models.utility && { [searcher]: true, searxng: Boolean(web.searxng) },
    retention: days && `${days} ${days === 1 ? "day" : "days"}`,
  };
}

/** A public host's name. Addresses and private names would tell the world about the owner's network. */
function providerAt(baseUrl: string): string {
  const host = new URL(baseUrl).hostname.replace(/^\[|[\].]$/g, "");
  const isAddress = ipaddr.isValid(host);
  if (isAddress && ipaddr.process(host).range() === "unicast") return "A model on a server that the owner chose";
  return isAddress || isLoopback(host) || PRIVATE_NAME.test(host) ? OWN_MACHINE : host;
}
