// "I'd have said…". One for everyone is also in persona.yaml, and follows it there when it is reworded or removed.
import { isDeepStrictEqual } from "node:util";
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { contentsOf } from "../../delivery/inbox/contents.js";
import type { Service } from "../../service.js";
import { type Published, publish, unpublish } from "../../setup/publish.js";
import type { Queries } from "../../store/store.js";
import type { Correction } from "../../store/tables.js";
import { oneLine } from "../../text/subjects.js";
import { Refusal } from "../listener.js";
import { friendIn, idIn, line, read } from "./input.js";
import type { CorrectionView } from "./views.js";

const CORRECTION_LENGTH = 1000;

const correction = z.object({
  reply: z
    .string()
    .max(CORRECTION_LENGTH, `A correction can be ${CORRECTION_LENGTH} characters long.`)
    .transform((reply) =>
      reply
        .replaceAll("\0", "")
        .trim()
        .replace(/\s*[\r\n]\s*/g, "\n"),
    )
    .refine(Boolean, "Type what you would have said."),
  /** Has it apply to every friend. `when` is the owner's own wording of what it answers, never the friend's. */
  forEveryone: z.boolean().default(false),
  when: line("What it answers", 200).optional(),
});

export function correctionRoutes(app: FastifyInstance, service: Service): void {
  const { store, settings } = service;

  /** Another friend's correction may have the same words. */
  async function withdraw(tx: Queries, item: Published | undefined): Promise<void> {
    if (item && !(await tx.memories.isPublishedByAny(JSON.stringify(item)))) unpublish(settings.personaDir, item);
  }

  app.put("/turns/:id/correction", async (request) => {
    const { reply, forEveryone, when } = read(correction, request.body);
    const { id: turnId = 0, friendId } = (await store.turns.byId(idIn(request))) ?? {};
    const gone = new Refusal(404, "What that reply answered is no longer stored.");
    if (!friendId) throw gone;
    await store.transaction(async (tx) => {
      // Under the lock, so that an erasure cannot be followed by a copy of what it erased.
      await tx.friends.lock(friendId);
      const said = contentsOf(await tx.inbox.ofTurns([turnId]), service.modelProfile());
      if (!said) throw gone;
      const earlier = publishedBy(service, await tx.memories.removeCorrection(friendId, "turnId", turnId));
      await withdraw(tx, earlier);
      const item = itemFor(reply, when);
      // What the owner had written there by hand is not this correction's to take away.
      const isOurs =
        forEveryone && (!isInFile(service, item) || (await tx.memories.isPublishedByAny(JSON.stringify(item))));
      const published = isOurs ? JSON.stringify(item) : null;
      await tx.memories.correct({ friendId, turnId, said, reply, published, createdAt: service.clock() });
      if (forEveryone) publish(settings.personaDir, item);
    });
    return {};
  });

  app.delete("/friends/:id/corrections/:part", async (request) => {
    const [{ id }, correctionId] = [await friendIn(service, request), idIn(request, "part")];
    await store.transaction(async (tx) =>
      withdraw(tx, publishedBy(service, await tx.memories.removeCorrection(id, "id", correctionId))),
    );
    return {};
  });
}

export function viewCorrection(service: Service, correction: Correction): CorrectionView {
  const { id, turnId, said, reply } = correction;
  const item = publishedBy(service, correction);
  return { id, turnId, said, reply, forEveryone: Boolean(item), when: item?.kind === "example" ? item.friend : "" };
}

function itemFor(reply: string, when?: string): Published {
  const me = reply.split("\n");
  return when ? { kind: "example", friend: when, me } : { kind: "line", text: oneLine(me.join(" / ")) };
}

/** What it added to persona.yaml, if that is still there. One from 0.2.0 is known only by its words. */
function publishedBy(service: Service, correction: Correction | undefined): Published | undefined {
  if (!correction?.published || service.persona().isSample) return undefined;
  const stored: Published | { kind: "unknown" } = JSON.parse(correction.published);
  const whens = ["", ...service.persona().profile.examples.map(({ friend }) => friend)];
  const candidates = stored.kind === "unknown" ? whens.map((when) => itemFor(correction.reply, when)) : [stored];
  return candidates.findLast((item) => isInFile(service, item));
}

function isInFile({ persona }: Service, item: Published): boolean {
  const { lines, examples } = persona().profile;
  return item.kind === "example"
    ? examples.some(({ friend, me }) => friend === item.friend && isDeepStrictEqual(me, item.me))
    : lines.includes(item.text);
}
