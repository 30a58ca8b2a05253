import { useEffect } from "preact/hooks";
import type { Overview } from "../../src/server/console/views.js";
import { Icon } from "../look/icon.js";
import { GuidePage, useGuideFirst } from "../setup/guide.js";
import { SettingsPage } from "../setup/settings-page.js";
import { VoicePage } from "../setup/voice-page.js";
import { request, useLive } from "./api.js";
import { AttentionPage } from "./attention.js";
import { CommandBox } from "./command-box.js";
import { ConversationsPage } from "./conversations/conversations.js";
import { DigestPage } from "./digest.js";
import { FriendPage } from "./friends/friend.js";
import { FriendsPage } from "./friends/friends.js";
import { JournalPage } from "./journal.js";
import { Action } from "./parts/action.js";
import { Toasts } from "./parts/toast.js";
import { PersonaPage } from "./persona.js";
import { PhotosPage } from "./photos.js";
import { QuizPage } from "./quiz.js";
import { useRoute } from "./route.js";
import { SpendingPage } from "./spending.js";
import { Tabs } from "./tabs.js";
import "./shell.css";

/** The first is where the console opens, and the first four are always in sight on a phone. */
const PAGES = [
  { key: "digest", title: "Digest", icon: "sun" },
  { key: "conversations", title: "Conversations", icon: "chats" },
  { key: "attention", title: "Needs you", icon: "bell" },
  { key: "friends", title: "Friends", icon: "people" },
  { key: "journal", title: "Journal", icon: "book" },
  { key: "photos", title: "Photos", icon: "camera" },
  { key: "quiz", title: "Quiz", icon: "mask" },
  { key: "spending", title: "Spending", icon: "chart" },
  { key: "persona", title: "Persona", icon: "pen" },
  { key: "voice", title: "Your voice", icon: "wave" },
  { key: "settings", title: "Settings", icon: "sliders" },
  { key: "setup", title: "Set-up", icon: "flag" },
] as const;

export function Shell() {
  const { view, problem } = useLive<Overview>("overview");
  const { page, part, id } = useRoute();
  useGuideFirst();
  const { key, title } = PAGES.find((each) => each.key === page) ?? PAGES[0];
  const waiting = view?.waiting ?? 0;
  useEffect(() => {
    document.title = `${waiting > 0 ? `(${waiting}) ` : ""}${title} · Understudy`;
  }, [title, waiting]);

  const pauseEveryone = (paused: boolean) => request("PUT", "paused", { paused });
  return (
    <div class="console">
      <Tabs tabs={PAGES} current={key} view={view} />
      <header class="top">
        <CommandBox />
        {view && !view.paused && (
          <Action run={() => pauseEveryone(true)}>
            <Icon name="pause" /> Pause everyone
          </Action>
        )}
        {view?.paused && (
          <div class="strip" data-tone="warn" role="status">
            <p>
              <b>Paused for everyone.</b> Texts are kept, and {view.personaName}’s stand-in answers nobody.
            </p>
            <Action run={() => pauseEveryone(false)}>
              <Icon name="play" /> Resume everyone
            </Action>
          </div>
        )}
        {view?.urgent && key !== "attention" && (
          <div class="strip" data-tone="bad" role="alert">
            <p>{view.urgent.text}</p>
            <a class="button" href="#/attention">
              See the alert
            </a>
          </div>
        )}
        {problem && (
          <p class="strip" data-tone="bad" role="alert">
            {problem} Trying again…
          </p>
        )}
      </header>
      <main key={key === "friends" ? `${key} ${id}` : key}>
        {key === "digest" && <DigestPage />}
        {key === "conversations" && <ConversationsPage id={id} personaName={view?.personaName ?? "The stand-in"} />}
        {key === "attention" && <AttentionPage />}
        {key === "friends" && (id ? <FriendPage id={id} /> : <FriendsPage />)}
        {key === "journal" && <JournalPage />}
        {key === "photos" && <PhotosPage />}
        {key === "quiz" && <QuizPage />}
        {key === "spending" && <SpendingPage />}
        {key === "persona" && <PersonaPage />}
        {key === "voice" && <VoicePage />}
        {key === "settings" && <SettingsPage />}
        {key === "setup" && <GuidePage part={part} />}
      </main>
      <Toasts />
    </div>
  );
}
