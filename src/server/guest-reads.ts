// Anybody may hold a guest link, so reading one must cost the service next to nothing, however it is done.

import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE, SECOND } from "../clock.js";
import type { Service } from "../service.js";
import type { Friend } from "../store/tables.js";
import { Refusal } from "./listener.js";
import { viewGuestChat } from "./phone.js";

const READS = { gapMs: 25, atOnce: 100, longestWaitMs: SECOND };
const MOST_LINKS = 200;
/** While a reply is under way, a view is good for this long. Otherwise it is until the thread changes, or a minute. */
const VIEW_LASTS = { busy: 100, quiet: MINUTE };

/** Spaces out each link's reads. One that would have to wait long waits a little, so that it cannot spin, and is refused. */
export function readThrottle(): (link: string) => Promise<void> {
  const nextAt = new Map<string, number>();
  return async (link) => {
    const now = performance.now();
    const at = Math.max(nextAt.get(link) ?? 0, now - READS.atOnce * READS.gapMs);
    const isRefused = at - now > READS.longestWaitMs;
    if (nextAt.size > MOST_LINKS) for (const [key, time] of nextAt) if (time < now) nextAt.delete(key);
    if (!isRefused) nextAt.set(link, at + READS.gapMs);
    if (at > now) await sleep(Math.min(at - now, READS.longestWaitMs));
    if (isRefused) throw new Refusal(429, "That is a lot of requests. Wait a moment.");
  };
}

/** A guest's chat as JSON, built again only when it may have changed. */
export function chatCache(service: Service): (guest: Friend) => Promise<string> {
  const views = new Map<number, { version: string; until: number; json: Promise<string> }>();
  return async (guest) => {
    const version = JSON.stringify([
      guest,
      service.persona().profile.name,
      await service.store.keyValues.get("paused"),
      await service.store.guestLinks.latestIds(guest.id),
    ]);
    const known = views.get(guest.id);
    if (known?.version === version && performance.now() < known.until) return known.json;

    const json = viewGuestChat(service, guest).then((view) => {
      entry.until = performance.now() + (view.typing || view.status ? VIEW_LASTS.busy : VIEW_LASTS.quiet);
      return JSON.stringify(view);
    });
    const entry = { version, json, until: performance.now() + VIEW_LASTS.busy };
    if (views.size >= MOST_LINKS) views.clear();
    views.set(guest.id, entry);
    return json;
  };
}
