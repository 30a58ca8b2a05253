import type { StoryView } from "../../src/server/console/views.js";
import { inPlainWords } from "../look/plain-words.js";
import { request, useLive } from "./api.js";
import { Action, Problem } from "./parts/action.js";

const DOING = {
  wanted: "Making a story…",
  making: "Making a story…",
  approved: "Posting it…",
  published: "It is live on Instagram.",
};

export function Story() {
  const { view } = useLive<StoryView>("story");
  if (!view) return null;
  const { story, cannotPost } = view;
  const isWaiting = story?.state === "proposed";
  const doing = story && DOING[story.state as keyof typeof DOING];
  return (
    <section class="card story" aria-label="Story">
      {story?.url && (
        <img
          class="story-picture"
          src={story.url}
          alt={`A story, captioned: ${story.caption}`}
          width={180}
          height={320}
        />
      )}
      <div class="stack grow">
        <h2>Story</h2>
        <p class="muted" role="status">
          {doing ||
            (isWaiting
              ? inPlainWords(cannotPost ?? "Nothing is posted until you approve this picture.")
              : "One of today’s photos, cut for Instagram, with a caption in your voice, labelled as made by AI.")}
        </p>
        {story?.state !== "approved" && <Problem text={story?.problem ?? ""} />}
        <div class="row">
          {isWaiting && !cannotPost && (
            <Action
              key={story.id}
              look="button primary"
              ask="Post this picture to your Instagram story?"
              run={() => request("POST", `stories/${story.id}/approve`)}
            >
              Post
            </Action>
          )}
          {story?.url && (
            <a class="button" href={story.url} download="story.jpg">
              Download
            </a>
          )}
          {isWaiting && (
            <Action ask="Discard this story?" run={() => request("DELETE", `stories/${story.id}`)}>
              Discard
            </Action>
          )}
          {(!story || story.state === "failed" || story.state === "published") && (
            <Action run={() => request("POST", "stories")}>Make a story</Action>
          )}
        </div>
      </div>
    </section>
  );
}
