// What differs between persona models. Nothing else asks what kind of model it is.
import { existsSync } from "node:fs";
import { type Manner, readManner } from "./gguf/manner.js";
import type { LocalRoleSettings, PersonaStyle, RoleSettings } from "./ports.js";

export interface ModelProfile {
  style: PersonaStyle;
  /** It was trained on every chat, so its drafts can give one friend's away to another. */
  hasReadArchive: boolean;
  /** It follows notes on how to behave. A tuned model is only put off by them. */
  followsNotes: boolean;
  /** A small model copies the manner of its own earlier turns, and takes little from examples in its instructions. */
  examplesAsTurns: boolean;
  /** How many drafts a reply is chosen from. */
  drafts: number;
  historyTokens: number;
  replyTokens: number;
  room: (typeof ROOM)[PersonaStyle];
}

/** How much of each kind a prompt gets. A tuned model was trained on a few short examples and notes. */
export const ROOM = {
  prompted: { examples: 6, exampleLength: Infinity, factTokens: 600, ownersNotes: 20, memories: 8, moments: 24 },
  tuned: { examples: 3, exampleLength: 160, factTokens: 60, ownersNotes: 2, memories: 2, moments: 2 },
};

/** A small model can ramble, and in this process every friend waits while it does. */
const REPLY_TOKENS = { served: 300, inProcess: 80 };
const HISTORY_TOKENS = 1500;

/** A model that a program has given is in neither list of roles, and is taken for a large one. */
interface ProfileSettings {
  replies: Partial<Pick<ModelProfile, "style" | "historyTokens" | "drafts">>;
  roles?: { persona?: RoleSettings };
  localRoles?: { persona?: LocalRoleSettings };
}

/** What the owner has set comes first, then what a tuned file says of itself. */
export function profileOf({ replies, roles, localRoles }: ProfileSettings): ModelProfile {
  const local = localRoles?.persona;
  const own: Partial<Manner> | undefined = local?.path ? readManner(local.path) : undefined;
  const isTuned = own?.style === "tuned" || /^(ft:|understudy)/.test(roles?.persona?.model ?? "");
  const style = replies.style ?? (isTuned ? "tuned" : "prompted");
  return {
    style,
    hasReadArchive: isTuned || style === "tuned",
    followsNotes: style === "prompted",
    examplesAsTurns: Boolean(local) && style === "prompted",
    drafts: replies.drafts ?? 1,
    historyTokens: replies.historyTokens ?? own?.historyTokens ?? HISTORY_TOKENS,
    replyTokens: REPLY_TOKENS[local ? "inProcess" : "served"],
    room: ROOM[style],
  };
}

/** The same, kept once it is known: the model's file may arrive after the service has started. */
export function watchProfile(settings: ProfileSettings): () => ModelProfile {
  const path = settings.localRoles?.persona?.path;
  let known: ModelProfile | undefined;
  return () => {
    if (!path || existsSync(path)) known ??= profileOf(settings);
    return known ?? profileOf(settings);
  };
}
