import { LIMITS } from "../conversation/receive.js";
import type { Service } from "../conversation/service.js";
import { today } from "../conversation/spending.js";
import type { Role } from "../models/ports.js";
import type { PhoneView } from "./phone-view.js";
import { viewThread } from "./thread.js";

const SUGGESTIONS = ["what did you do today?", "I got the job!!", "what should I have for dinner?", "are you a bot?"];

const ABILITIES: { role: Role; label: string; fallback: string }[] = [
  { role: "persona", label: "Writing replies", fallback: "It answers with the closest thing it has said before." },
  { role: "vision", label: "Seeing photos", fallback: "It knows that you sent a photo, but not what is in it." },
  { role: "image", label: "Taking photos", fallback: "It sends its best-matching drawing, if it has any." },
];

export async function viewPhone(service: Service, thread: string): Promise<PhoneView> {
  const { store, settings, models } = service;
  const { profile, isSample } = service.persona();
  const friend = await store.friends.byHandle(thread);
  return {
    persona: { name: profile.name, city: profile.city ?? null, isSample },
    abilities: ABILITIES.map(({ role, ...ability }) => ({
      ...ability,
      model: models[role]?.name ?? null,
      setting: "OPENAI_API_KEY",
    })),
    suggestions: SUGGESTIONS,
    ...(friend ? await viewThread(service, friend.id) : { messages: [], turns: [], typing: false }),
    optedOut: Boolean(friend?.optedOut),
    budget: { spentUsd: (await store.ledger.spentOn(today(service))) / 1e6, limitUsd: settings.dailyBudget / 1e6 },
    limits: LIMITS,
  };
}
