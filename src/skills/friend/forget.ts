import { defineSkill, type Skill } from "../api/skill.js";
import { say, translated } from "../api/wording.js";

export const forget = (hasProvider: boolean): Skill =>
  defineSkill({
    key: "forget",
    about: 'They want everything that is stored about them erased. Not "forget it" meaning "never mind".',
    examples: ["forget everything about me", "delete my data"],
    // "/forget?" and "/forget the bins" may not mean it.
    slash: {
      usage: "/forget",
      pattern: /^\/forget\b/i,
      sure: /^\/forget( me| all| everything( about me)?)?[ .!]*$/i,
    },
    confirm: translated("forget/confirm"),
    alwaysOn: true,
    handle: (_, context) => async (sender) => {
      const { hadChat } = await sender.erase();
      const { knownBy, carrier, language } = context.friend;
      const parties = [carrier ?? [], hasProvider ? say(context, "forget/provider") : []].flat();
      const holders = new Intl.ListFormat(language).format(parties);
      const done = say(context, "forget/done", {
        [knownBy]: true,
        holders,
        isElsewhere: knownBy !== "link" || holders,
      });
      return hadChat ? `${done} ${say(context, "forget/chat")}` : done;
    },
  });
