import { expect, test } from "vitest";
import { runCommand } from "../support/command.js";
import { needSample } from "../support/needs.js";
import { phonePhoto } from "../support/pictures.js";
import { instructionsIn } from "../support/reply.js";
import { ENGINES, startService } from "../support/service.js";
import { ANA, lastSaid } from "../support/setup.js";
import { answerUtility, diaryOf } from "../support/utility.js";

test.for(ENGINES)(
  "%s: a photo, and then the day, go from webhook to phone in a real person's voice",
  async (engine, context) => {
    const archive = needSample(context, "friendships", "nicolas-nebraas.csv");
    async function before({ env, folder }) {
      const { code, stderr } = await runCommand(["import", archive, "--me", "Nicolas"], { env, cwd: folder });
      expect(code, stderr).toBe(0);
      expect((await runCommand(["friend", ANA, "--name", "Nebraas"], { env, cwd: folder })).code).toBe(0);
    }
    const service = await startService(context, { engine, before });
    async function chats(request) {
      const headers = { ...service.signedIn, "content-type": "application/json", origin: service.consoleUrl };
      return (await fetch(`${service.consoleUrl}/api/console/friends/1/chats`, { ...request, headers })).json();
    }
    const [{ key }] = (await chats()).suggested;
    await chats({ method: "PUT", body: JSON.stringify({ key, linked: true }) });
    expect((await chats()).linked).toMatchObject([{ key }]);
    answerUtility(service, { diary: () => diaryOf({ "00:00": "trued a wheel" }) });
    service.openai.on.vision = () => "A dog in a raincoat.";
    service.openai.on.chat = (body) => (lastSaid(body).includes("raincoat") ? "what a dog" : "trued a wheel");

    await service.text("look at him", {
      media: [{ bytes: await phonePhoto({ width: 60, height: 40 }), type: "image/jpeg" }],
    });
    await service.awaitReplies(1);
    await service.text("what did you do today?");
    const replies = await service.awaitReplies(3);
    expect(replies).toEqual([
      expect.stringMatching(/^what a dog\.?$/i),
      expect.stringMatching(/^trued a wheel\.?$/i),
      "",
    ]);
    expect(service.replies()[2].media[0]).toMatchObject({ status: 200, type: "image/jpeg" });
    expect(instructionsIn(service.calls("chat")[1])).toMatch(
      /as you have in this chat.*trued a wheel.*This time write/s,
    );
  },
);
