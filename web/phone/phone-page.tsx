import { useState } from "preact/hooks";
import type { PhoneView } from "../../src/server/phone-view.js";
import { fetchView, postMessage } from "../chat/api.js";
import { Chat } from "../chat/chat.js";
import type { Draft } from "../chat/message.js";
import { usePolledView } from "../chat/use-polled-view.js";
import { Icon } from "../look/icon.js";
import logo from "../look/logo.svg";
import { BehindTheScenes } from "../scenes/behind-the-scenes.js";
import "./phone-page.css";

type Pane = "chat" | "scenes";

export function PhonePage() {
  const { view, reachable, hurry } = usePolledView(fetchView<PhoneView>);
  // A wide screen shows both panes. On a narrow one, this is the pane in front.
  const [pane, setPane] = useState<Pane>("chat");
  const [spotlight, setSpotlight] = useState<{ turnId: number } | null>(null);

  function show(next: Pane, turnId?: number) {
    setPane(next);
    setSpotlight(turnId === undefined ? null : { turnId });
  }

  async function deliver(id: string, draft: Draft) {
    setSpotlight(null);
    await postMessage(id, draft);
    hurry();
  }

  return (
    <main class="phone-page" data-pane={pane}>
      <div class="masthead">
        <h1 class="brand">
          <img src={logo} alt="" />
          <span>Understudy</span>
        </h1>
        <a class="text-button" href="console">
          Console <Icon name="chevron" />
        </a>
      </div>
      {view ? (
        <>
          <nav class="pane-switch" aria-label="Panes">
            <button type="button" aria-pressed={pane === "chat"} onClick={() => show("chat")}>
              Chat
            </button>
            <button type="button" aria-pressed={pane === "scenes"} onClick={() => show("scenes")}>
              Behind the scenes
            </button>
          </nav>
          <div class="handset">
            <Chat
              view={view}
              reachable={reachable}
              deliver={deliver}
              spotlight={pane === "chat" ? spotlight : null}
              onExplain={(turnId) => show("scenes", turnId)}
            />
          </div>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can only scroll what it can focus */}
          <div class="backstage" tabIndex={0}>
            <BehindTheScenes
              view={view}
              spotlight={pane === "scenes" ? spotlight : null}
              onShowInChat={(turnId) => show("chat", turnId)}
            />
          </div>
        </>
      ) : (
        <p class="connecting" role="status">
          {reachable ? "Connecting…" : "Can’t reach Understudy. Check that it is running; this page keeps trying."}
        </p>
      )}
    </main>
  );
}
