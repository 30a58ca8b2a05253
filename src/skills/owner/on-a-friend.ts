// The owner's commands that name a friend.
import { z } from "zod";
import { latestAlarm, markFalseAlarm } from "../../people/false-alarm.js";
import { replyInPerson, setPaused } from "../../people/in-person.js";
import { join } from "../../people/joining.js";
import { friendsCalled, reachedAt } from "../../people/naming.js";
import { allow, block, erase } from "../../people/standing.js";
import { untappable } from "../../text/quote.js";
import { type OwnerCommand, phrasing } from "./command.js";
import { afterSending, askToSend } from "./on-an-alert.js";

const who = z.string().min(1).describe("The friend's name, number or relationship to the owner, as it was written");
const variables = z.object({ who });

const WHO = "(?<who>.+?)";
const REPLIES_TO = "(?:(?:the )?(?:bot|stand-?in|replies) )?(?:for |to )?";

export const FRIEND_COMMANDS: OwnerCommand[] = [
  {
    key: "pause",
    isHarmless: true,
    about: "Stop the stand-in from answering one friend for now.",
    examples: ["pause Sam", "I'll take it from here with my sister"],
    variables,
    slash: phrasing(
      "pause Sam",
      `(?:(?:pause|mute) ${REPLIES_TO}|stop (?:answering|texting|replying to|talking to) )${WHO}`,
    ),
    runOn: (service, { id }, name) => setPaused(service, id, true).then(() => ({ say: `Paused for ${name}.` })),
  },
  {
    key: "resume",
    ask: (name) => `Resume for ${name}?`,
    about: "Let the stand-in answer one friend again.",
    examples: ["resume Sam", "you can talk to Sam again"],
    variables,
    slash: phrasing("resume Sam", `(?:resume|unpause|unmute) ${REPLIES_TO}${WHO}`),
    async runOn(service, { id }, name) {
      await setPaused(service, id, false);
      const still = (await service.store.keyValues.get("paused")) ? " Everyone is still paused, though." : "";
      return { say: `Resumed for ${name}.${still}` };
    },
  },
  {
    key: "false-alarm",
    ask: (name) => `Mark the latest helpline for ${name} as a false alarm?`,
    about: "Say that a friend who was given a helpline is not in trouble, and never was.",
    examples: ["false alarm Sam", "Sam was only joking"],
    variables,
    slash: phrasing("false alarm Sam", `false[ _-]?alarm[:,]? (?:for |about |with )?${WHO}`),
    async runOn(service, { id }, name, given) {
      // A button names its own alarm, and there may have been a real one since.
      const alarmId = Number(given.alarmId) || (await latestAlarm(service, id));
      return { say: alarmId ? await markFalseAlarm(service, alarmId) : `${name} has no alarm to mark.` };
    },
  },
  {
    key: "allow",
    about: "Let in a stranger, a group, a new number, or somebody who was blocked.",
    examples: ["allow 415 555 0123", "unblock Sam"],
    variables,
    slash: phrasing("allow 415 555 0123", `(?:allow|unblock|let in) ${WHO}`),
    runOn: (service, { id }, name) => allow(service, id).then(() => ({ say: `${name} is allowed.` })),
    ask: (name) => `Let in ${name}?`,
    async runOnNew(service, handle) {
      await allow(service, (await service.store.friends.ensure(handle)).id);
      return { say: `${service.channels.showHandle(handle)} is allowed.` };
    },
  },
  {
    key: "block",
    about: "Never answer somebody again.",
    examples: ["block Sam"],
    variables,
    slash: phrasing("block Sam", `(?:block|ban) ${WHO}`),
    confirm: (name) => ({ question: `Block ${name}? They get no more answers.`, yes: "Block" }),
    runOn: (service, { id }, name) => block(service, id).then(() => ({ say: `${name} is blocked.` })),
  },
  {
    key: "revoke",
    about: "End a guest's link.",
    examples: ["revoke Sam's link"],
    variables,
    slash: phrasing(
      "revoke Sam’s link",
      `revoke (?:(?:the )?(?:guest )?link (?:for|of) )?${WHO}(?:['’]s (?:guest )?link)?`,
    ),
    confirm: (name) => ({ question: `Revoke the link of ${name}? It stops working at once.`, yes: "Revoke" }),
    async runOn({ store }, { id }, name) {
      if ((await store.guestLinks.of([id])).length === 0) return { say: `${name} has no link.` };
      await store.guestLinks.remove(id);
      return { say: `The link of ${name} is revoked.` };
    },
  },
  {
    key: "erase",
    about: "Erase all messages, pictures and memories of one friend.",
    examples: ["erase Sam", "forget everything about Sam"],
    variables,
    slash: phrasing("erase Sam", `(?:erase|forget|delete) (?:(?:everything|all) )?(?:about )?${WHO}`),
    confirm: (name) => ({
      question: `Erase all messages, pictures, memories and details of ${name}? This cannot be undone.`,
      yes: "Erase",
    }),
    runOn: (service, { id }, name) =>
      erase(service, id).then(() => ({
        say: `${name} is erased. Their number or link, and any block or opt-out, is kept.`,
      })),
  },
  {
    key: "reply",
    about: "Send a friend the owner's own words.",
    examples: ["tell Sam: I'll call at six"],
    variables: z.object({ who, text: z.string().min(1).describe("The words to send, exactly as they were written") }),
    // Not by `phrasing`, which would take a "please" or a question mark off the end of the words.
    slash: {
      usage: "tell Sam: I’ll call at six",
      pattern: /^\/?(?:tell|text|message|reply to) (?!me\b)(?<who>[^:]{1,60}(?=: )|[^\s:]+):? (?<text>.+)$/i,
    },
    confirm: askToSend,
    isOwnWords: true,
    async runOn(service, { id }, name, { text = "", once }, from) {
      await replyInPerson(service, id, text, once, Boolean(from.addressId));
      return afterSending(service, id, `On its way to ${name}.`, from);
    },
  },
  {
    key: "join",
    about: "Say that two handles are one person, so that they share a memory.",
    examples: ["join Sam and 415 555 0123", "@sam is the same person as Sam"],
    variables: z.object({ who, other: z.string().min(1).describe("Their other name, number or address") }),
    slash: phrasing("join Sam and 415 555 0123", `(?:join|merge) ${WHO} (?:and|with|to) (?<other>.+?)`),
    confirm: (name, { other }) => ({
      question: `Is ${other} the same person as ${name}? Each will hear what it knows of the other.`,
      yes: "Join",
    }),
    async runOn(service, { id }, name, { other = "" }) {
      const others = (await service.store.records.friends()).filter((one) => one.id !== id);
      const [found, another] = friendsCalled(service, others, other);
      if (!found || another)
        return {
          say: `${found ? "More than one friend is" : "Nobody else is"} called “${other}”. Try their number.`,
          examples: [],
        };
      await join(service, id, found.id);
      return { say: `${name} and ${untappable(reachedAt(service, found))} now share a memory.` };
    },
  },
  {
    key: "details",
    ask: (name) => `Text you what it knows of ${name}?`,
    about: "Show what is known of one friend, to read, edit or export it.",
    examples: ["what do you know about Sam?", "edit Sam"],
    variables,
    slash: phrasing(
      "what do you know about Sam?",
      `(?:what (?:do you|does it) (?:know|remember) about|who is|edit|export) ${WHO}`,
    ),
    runOn: async (_service, { id }, name) => ({
      say: `Here is what it knows of ${name}.`,
      page: `friends/${id}`,
      isToShow: true,
    }),
  },
  {
    key: "conversation",
    ask: (name) => `Text you the latest messages with ${name}?`,
    about: "Show the conversation with one friend.",
    examples: ["show Sam", "what has Sam been saying?"],
    variables,
    slash: phrasing(
      "show Sam",
      `(?:show|open|read|go to)(?: me)? (?:(?:the )?(?:chat|conversation|messages) (?:with|from) )?${WHO}(?:['’]s (?:chat|conversation|messages))?`,
    ),
    runOn: async (_service, { id }, name) => ({ say: `Here is ${name}.`, page: `conversations/${id}`, isToShow: true }),
  },
];
