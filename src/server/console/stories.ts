import type { FastifyInstance } from "fastify";
import { approveStory, isCurrent, proposeStory, whyNotPostable } from "../../life/stories.js";
import type { Service } from "../../service.js";
import { idIn } from "./input.js";
import type { StoryView } from "./views.js";

export function storyRoutes(app: FastifyInstance, service: Service): void {
  const { store } = service;

  app.get("/story", async (): Promise<StoryView> => {
    const [last] = await store.stories.latest(1);
    const cannotPost = whyNotPostable(service) ?? null;
    if (!last || !(await isCurrent(service, store, last))) return { story: null, cannotPost };
    const { id, state, problem, caption } = last;
    return {
      story: { id, state, problem, caption, url: caption === null ? null : `api/console/stories/${id}/story.jpg` },
      cannotPost,
    };
  });

  app.get("/stories/:id/story.jpg", async (request, reply) => {
    const story = await store.stories.byId(idIn(request));
    const jpeg = story && (await isCurrent(service, store, story)) && (await store.stories.jpeg(story.id));
    return jpeg ? reply.type("image/jpeg").send(jpeg) : reply.callNotFound();
  });

  app.post("/stories", () => store.transaction((tx) => proposeStory(service, tx)).then(() => ({})));
  app.post("/stories/:id/approve", (request) => approveStory(service, idIn(request)).then(() => ({})));
  app.delete("/stories/:id", async (request) => {
    await store.stories.move(idIn(request), ["proposed", "failed", "published"], { state: "dropped", jpeg: null });
    return {};
  });
}
