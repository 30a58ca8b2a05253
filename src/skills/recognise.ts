// The requests that need no model: a slash command, or words that a skill recognises by itself.
import { ownWords } from "../delivery/inbox/contents.js";
import { isSlashCommand, withoutCommand } from "../delivery/inbox/keywords.js";
import { pictureInView } from "../life/subjects.js";
import { GROUP_SKILLS, withoutOurName } from "../people/addressing.js";
import type { Uses } from "../service.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { SkillCall } from "./api/registry.js";
import type { RecogniseContext, Skill } from "./api/skill.js";

export { press as pressButton } from "./quiz/in-chat.js";

export interface Request {
  call?: SkillCall<Skill>;
  isUnknownCommand: boolean;
  /** All that they wrote or spoke, without the name of any command, and what the call leaves of that. */
  asked: string;
  rest: string;
}

/** With `isAYes` the text is spoken for, as the answer to a question of ours. */
export async function requestIn(
  service: Uses<"skills" | "persona" | "store" | "clock" | "models" | "localModels">,
  text: TextWithAttachments,
  isAYes: boolean,
): Promise<Request> {
  const { skills, models, localModels } = service;
  const own = isAYes ? [] : ownWords([text]);
  const asked = own.map(withoutCommand).join("\n");
  const isOffered = ({ key }: Skill): boolean => !text.speaker || GROUP_SKILLS.includes(key);
  const slash = own.find(isSlashCommand);
  if (slash) {
    const named = skills.readSlash(slash);
    const call = named && isOffered(named.skill) ? named : undefined;
    return { call, isUnknownCommand: !call, asked, rest: own.filter((said) => !isSlashCommand(said)).join("\n") };
  }

  const ownerName = service.persona().profile.name;
  const words = text.speaker ? withoutOurName(asked, ownerName) : asked;
  const context: RecogniseContext = {
    ownerName,
    isInGroup: Boolean(text.speaker),
    hasQuickMatcher: Boolean(models.utility) && models.utility !== localModels.of("utility"),
    pictureInView: () => pictureInView(service, text),
  };
  for (const skill of words ? skills.list().filter(isOffered) : []) {
    const found = await (async () => skill.recognise?.(words, context))().catch(() => undefined);
    if (!found) continue;
    const call = { skill, values: found.values ?? {}, words: found.words ?? words };
    return { call, isUnknownCommand: false, asked, rest: words.replace(call.words, "").trim() };
  }
  return { isUnknownCommand: false, asked, rest: asked };
}
