// Puts an old text back in its own time: the persona knows the chat as it stood then, and nothing of the real reply.
import { closeInMeaning } from "../../models/encoder/closest.js";
import type { Embedder } from "../../models/encoder/reading.js";
import type { ReplyContext } from "../../reply/request.js";
import { fillPrompt } from "../../text/prompts.js";
import type { Persona } from "../../voice/persona.js";
import type { Said } from "../../voice/profile.js";
import type { Voice } from "../../voice/voice.js";

export interface Question {
  chat: number;
  /** The conversation so far, ending with the friend's turn. It becomes the live thread. */
  conversation: (Said & { at: number })[];
  /** That turn, one bubble a line. */
  said: string;
}

export interface Scene {
  persona: Persona;
  context: ReplyContext;
}

/** With no `retrieval` the persona has the owner's habits, and none of their words. */
export async function scenesOf(
  whole: Persona,
  questions: Question[],
  { encoder, retrieval }: { encoder: Embedder; retrieval: boolean },
): Promise<Scene[]> {
  const texts = questions.map(({ said }) => said.slice(-500));
  const vectors = await encoder.embed(texts, { canWait: true });
  // One for each conversation, so that the start of the prompt stays the same all through it.
  const personas = new Map<number, Persona>();
  function personaAt(time: number): Persona {
    const then = { ...whole, voice: whole.voice && asItStood(whole.voice, time) };
    return retrieval ? then : withoutExamples(then);
  }
  const scenes: Scene[] = [];
  for (const [index, { chat, conversation, said }] of questions.entries()) {
    // When the owner replied is part of the real reply, so the time is that of the friend's text.
    const [began, now] = [Number(conversation[0]?.at), Number(conversation.at(-1)?.at)];
    const persona = personas.get(began) ?? personaAt(began);
    personas.set(began, persona);

    const { facts, examples } = persona.profile;
    const [vector, friendName] = [vectors?.[index], nameIn(whole.voice, chat)];
    const earlier = conversation.slice(0, conversation.findLastIndex(({ by }) => by === "me") + 1);
    const context: ReplyContext = {
      conversation: [...earlier.map(({ by, text, at }) => ({ by, text, at })), { by: "friend", text: said, at: now }],
      about: friendName ? [fillPrompt("notes/friend", { called: friendName })] : [],
      friendName,
      notes: [],
      chats: retrieval ? [chat] : [],
      archiveBefore: began,
      vector,
      relatedFacts: await closeInMeaning(encoder, vector, facts, (fact) => fact),
      relatedExamples: await closeInMeaning(encoder, vector, examples, ({ friend }) => friend),
      now,
    };
    scenes.push({ persona, context });
  }
  return scenes;
}

/** `archiveBefore` cuts only what is read for the prompt. This also cuts what habits are measured on, in every chat. */
function asItStood(voice: Voice, before: number): Voice {
  const then = new Map(voice.seenBy({ exit: "owner" }, { before }).spans.map(({ chat, last }) => [chat, last + 1]));
  const { spans } = voice.seenBy({ exit: "owner" });
  return voice.without(spans.map(({ chat, first, last }) => ({ first: then.get(chat) ?? first, last })));
}

/** A chat may go by a number or an address, which no prompt is given. */
function nameIn(voice: Voice | undefined, chat: number): string | undefined {
  const name = voice?.manifest.chats[chat]?.name;
  return name && /^\p{L}[^@\d\n]{0,39}$/u.test(name) ? name : undefined;
}

/** The habits and the guard stay. */
function withoutExamples({ voice, profile, ...rest }: Persona): Persona {
  return {
    ...rest,
    profile: { ...profile, examples: [] },
    writtenExamples: { ranked: () => [], close: () => [] },
    voice: voice && { ...voice, smallTalk: () => [] },
  };
}
