// What differs between persona models. Nothing else asks what kind of model it is.
import { existsSync } from "node:fs";
import { familyOf } from "./families.js";
import { readContextTokens, readParameters } from "./gguf/header.js";
import { readManner } from "./gguf/manner.js";
import { moderatorOf } from "./models.js";
import type { LocalRoleSettings, PersonaStyle, Role, RoleSettings } from "./ports.js";
import { chatPrices } from "./prices.js";

export interface ModelProfile {
  style: PersonaStyle;
  /** How it is given a friend's real chat: in the turns of its template, or as one text to go on with. */
  format: "chat" | "log";
  /** It is private, and so is every other model that will read what it writes. */
  isPrivate: boolean;
  /** It was trained on every chat, so its drafts can give one friend's away to another. */
  hasReadArchive: boolean;
  /** It follows notes on how to behave. A tuned model is only put off by them. */
  followsNotes: boolean;
  /** A small model copies the manner of its own earlier turns, and takes little from examples in its instructions. */
  examplesAsTurns: boolean;
  /**
   * Where the notes that change every turn go. Late in the prompt they leave its start to be cached, but many chat templates
   * drop or refuse a second system message. A program's own model is given them first, and the friend's words by themselves.
   */
  notesGo: "apart" | "with-text" | "first";
  /** It keeps what it has read of each friend, and is slow to read. So nothing but a long step may change a prompt's start. */
  keepsState: boolean;
  /** How many drafts a reply is chosen from. */
  drafts: number;
  /** For a prompt and its reply: what the model takes, or less where that is dear or slow. */
  contextTokens: number;
  /** The most of those for the real chat's latest messages, the live thread, older passages, and the reply. */
  chatTokens: number;
  historyTokens: number;
  recallTokens: number;
  replyTokens: number;
  /** The score that the best passage needs for any to be recalled, for a text that asks something and for one that does not. */
  leastRecall: { asked: number; unasked: number };
  room: (typeof ROOM)[PersonaStyle];
}

/** A model that goes on with the chat loses its thread among many notes. */
const FEW_NOTES = {
  examples: 3,
  exampleLength: 160,
  factTokens: 120,
  ownersNotes: 6,
  chatNoteTokens: 120,
  memories: 2,
  moments: 2,
};

/** How much of each kind a prompt gets. A tuned model was trained on a few short examples and notes. */
export const ROOM = {
  base: FEW_NOTES,
  conversation: FEW_NOTES,
  prompted: {
    examples: 6,
    exampleLength: Infinity,
    factTokens: 600,
    ownersNotes: 20,
    chatNoteTokens: 450,
    memories: 8,
    moments: 24,
  },
  tuned: {
    examples: 3,
    exampleLength: 160,
    factTokens: 60,
    ownersNotes: 2,
    chatNoteTokens: 40,
    memories: 2,
    moments: 2,
  },
};

/** In this process every friend waits while a prompt is read, and while a small model rambles. */
const MOST = {
  served: { chat: 2500, history: 1500, recall: 2000, reply: 300 },
  inProcess: { chat: 1000, history: 1500, recall: 400, reply: 80 },
};
const SHARE = { chat: 0.27, history: 0.33 };
/** Ollama and LM Studio give a model 4,096 tokens unless told otherwise, and Ollama drops the excess without a word. */
const CONTEXT = { usual: 8192, small: 4096, smallPorts: ["11434", "1234"] };
/** A dear model gets a prompt that costs about this, in millionths of a dollar, but never less than `leastTokens`. */
const PROMPT_PRICE = { micros: 4500, leastTokens: 3000 };
/** In parameters. A larger model follows its notes in a chat, which is worth more than what a log gains. */
const LOG_BELOW = 1.8e9;
/** A model in this process is slow to read a passage, and a small one is led astray by one that is barely related. */
const LEAST_RECALL = {
  served: { asked: 0, unasked: 0 },
  inProcess: { asked: 0.6, unasked: 1.3 },
  log: { asked: 1.1, unasked: 1.6 },
};
const TRAINED: PersonaStyle[] = ["conversation", "tuned"];
/** The roles that are shown the persona's words. */
const READERS = ["persona", "utility", "image"] as const;

interface ProfileSettings {
  replies: Partial<Pick<ModelProfile, "style" | "historyTokens" | "contextTokens" | "drafts">>;
  roles?: Partial<Record<Role, RoleSettings>>;
  localRoles?: { persona?: LocalRoleSettings };
  isPrivate?: Partial<Record<Role, boolean>>;
}

/**
 * What the owner has set comes first, then what a tuned file says of itself. `given` are the roles that a program fills
 * itself. Such a model is taken for a large one, and may call anywhere.
 */
export function profileOf(settings: ProfileSettings, given: string[] = []): ModelProfile {
  const { replies, roles = {}, localRoles } = settings;
  const [local, server] = [localRoles?.persona, roles.persona];
  const own = local?.path ? readManner(local.path) : undefined;
  const isTuned = (own && TRAINED.includes(own.style)) || /^(ft:|understudy)/.test(server?.model ?? "");
  const style = replies.style ?? own?.style ?? (isTuned ? "tuned" : "prompted");
  const isSmall = Number(local?.path && readParameters(local.path)) < LOG_BELOW;
  const isLog = { prompted: isSmall, base: Boolean(local), conversation: own?.format === "log", tuned: false }[style];
  const most = MOST[local ? "inProcess" : "served"];
  const contextTokens = replies.contextTokens ?? contextOf(server, local);
  const moderator = moderatorOf(roles)?.role;
  const outside = [...READERS.filter((role) => roles[role] || given.includes(role)), ...(moderator ? [moderator] : [])];
  return {
    style,
    format: isLog ? "log" : "chat",
    isPrivate: Boolean(local || outside.includes("persona")) && outside.every((role) => settings.isPrivate?.[role]),
    hasReadArchive: isTuned || TRAINED.includes(style),
    followsNotes: style === "prompted",
    examplesAsTurns: Boolean(local) && style === "prompted",
    notesGo: server && familyOf(server.model).openAi ? "apart" : server || local ? "with-text" : "first",
    keepsState: Boolean(local),
    drafts: replies.drafts ?? 1,
    contextTokens,
    chatTokens: style === "tuned" ? 0 : Math.min(most.chat, Math.round(SHARE.chat * contextTokens)),
    historyTokens:
      replies.historyTokens ?? own?.historyTokens ?? Math.min(most.history, Math.round(SHARE.history * contextTokens)),
    recallTokens: style === "tuned" ? 0 : most.recall,
    replyTokens: most.reply,
    leastRecall: LEAST_RECALL[isLog || style !== "prompted" ? "log" : local ? "inProcess" : "served"],
    room: ROOM[style],
  };
}

function contextOf(server: RoleSettings | undefined, local: LocalRoleSettings | undefined): number {
  if (local) return Math.min(CONTEXT.small, (local.path && readContextTokens(local.path)) || CONTEXT.small);
  if (!server) return CONTEXT.usual;
  const affordable = Math.max(PROMPT_PRICE.leastTokens, Math.floor(PROMPT_PRICE.micros / chatPrices(server).input));
  return Math.min(affordable, CONTEXT[CONTEXT.smallPorts.includes(new URL(server.baseUrl).port) ? "small" : "usual"]);
}

/** The same, kept once it is known: the model's file may arrive after the service has started. */
export function watchProfile(settings: ProfileSettings, given: string[] = []): () => ModelProfile {
  const path = settings.localRoles?.persona?.path;
  let known: ModelProfile | undefined;
  return () => {
    if (!path || existsSync(path)) known ??= profileOf(settings, given);
    return known ?? profileOf(settings, given);
  };
}
