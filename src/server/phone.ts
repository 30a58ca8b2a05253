import { DAY } from "../clock.js";
import type { Role } from "../models/ports.js";
import { blocksOn } from "../people/blocks.js";
import type { Service } from "../service.js";
import type { Friend } from "../store/tables.js";
import { showBytes } from "../text/counted.js";
import { LIMITS } from "../turn/record.js";
import type { Ability, ChatView, Offer, PhoneView, TurnView } from "./phone-view.js";
import { viewThread } from "./thread.js";

const SUGGESTIONS = ["what did you do today?", "I got the job!!", "what should I have for dinner?", "are you a bot?"];

const ABILITIES: (Omit<Ability, "model"> & { role: Role })[] = [
  {
    role: "persona",
    label: "Writing replies",
    fallback: "It answers only what it has a written example for.",
    free: "a download, Ollama or LM Studio",
  },
  {
    role: "vision",
    label: "Seeing photos",
    fallback: "It knows that you sent a photo, but not what is in it.",
    free: "a download",
  },
  {
    role: "speech",
    label: "Hearing voice notes",
    fallback: "It knows that you sent one, but not what you said.",
    free: "a download",
  },
  {
    role: "image",
    label: "Taking photos",
    fallback: "It sends its best-matching drawing, if it has any.",
    free: "Draw Things, A1111 or sd-server",
  },
];

export async function viewPhone(service: Service, thread: string): Promise<PhoneView> {
  const { store, models } = service;
  const { profile, isSample } = service.persona();
  const friend = await store.friends.byHandle(thread);
  const { delay, ...chat } = friend
    ? await viewThread(service, friend.id)
    : { messages: [], turns: [], typing: false, delay: null };
  return {
    persona: { name: profile.name, city: profile.city ?? null, isSample },
    abilities: ABILITIES.map(({ role, ...ability }) => ({
      ...ability,
      model: models[role]?.name ?? null,
    })),
    offer: viewOffer(service, "persona"),
    laterOffers: models.persona
      ? (["vision", "speech"] as const).flatMap((role) => viewOffer(service, role) ?? [])
      : [],
    suggestions: SUGGESTIONS,
    ...chat,
    status: delay && `The reply is delayed, and it keeps trying. ${delay}`,
    optedOut: Boolean(friend?.optedOut),
    budget: await viewBudget(service),
    limits: LIMITS,
  };
}

/** The default that the role would take up, or the download of the model that it has set. */
export function viewOffer({ localModels }: Service, role: Offer["role"]): Offer | null {
  const [offer, usual] = [localModels.offerFor(role), localModels.defaultFor(role)];
  const hosted = offer?.hosted ?? localModels.hosted(role);
  if (!hosted || !(offer || hosted.download)) return null;
  const { fraction = null, problem = null } = hosted.download ?? {};
  const size = usual?.hosted === hosted ? showBytes(usual.bytes) : null;
  return { role, name: offer?.name ?? hosted.engine.name, size, fraction, problem };
}

export async function viewBudget(service: Service): Promise<PhoneView["budget"]> {
  const spent = await service.budget.spentToday();
  return { spentUsd: spent / 1e6, limitUsd: service.settings.dailyBudget / 1e6 };
}

/** Field by field, so that nothing added to the owner's view can reach a guest by itself. */
export async function viewGuestChat(service: Service, guest: Friend): Promise<ChatView> {
  const { name, city = null } = service.persona().profile;
  const { messages, typing, turns } = await viewThread(service, guest.id);
  const isOwnersWordLast = messages.findLast(({ from }) => from === "friend" || from === "owner")?.from === "owner";
  const status = await whyQuiet(service, guest, isOwnersWordLast ? [] : turns);
  return {
    persona: { name, city },
    suggestions: status || service.clock() < guest.troubleAt + DAY ? [] : SUGGESTIONS,
    messages: messages.map(({ id, from, text, at, attachments, isHelpline, contacts, reaction }) => ({
      reaction,
      isHelpline,
      contacts,
      id,
      from,
      text,
      at,
      // What a model made of their own picture belongs behind the scenes.
      attachments: attachments.map(({ url, pending, description }) => ({
        url,
        pending,
        description: url && from === "friend" ? "Your photo" : description,
      })),
      turnId: null,
      note: null,
    })),
    typing: typing && !status,
    status,
    optedOut: Boolean(guest.optedOut),
    limits: LIMITS,
  };
}

/** For a guest, so with none of the fault's own words. */
async function whyQuiet(service: Service, guest: Friend, turns: TurnView[]): Promise<string | null> {
  const blocks = await blocksOn(service, service.store, guest);
  if (blocks.includes("sample")) return "The stand-in is not set up yet, and cannot reply.";
  if (blocks.includes("in-person"))
    return `${service.persona().profile.name} has stepped in, so your texts go to them and the stand-in keeps out.`;
  if (blocks.includes("paused") || blocks.includes("all-paused"))
    return `The stand-in is paused. ${service.persona().profile.name} can read what you send.`;
  if (blocks.includes("aside"))
    return "The stand-in has stopped chatting, as you may need a real person. If you’re all right, say so in any words.";
  const latest = turns.toSorted((a, b) => a.id - b.id).at(-1);
  if (latest?.state === "open" && latest.problem)
    return "Replies are delayed. Your message is safe, and it keeps trying.";
  return latest?.state === "failed" ? "It could not answer your last message. Try again later." : null;
}
