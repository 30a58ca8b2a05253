import type { PhoneView } from "../../src/server/phone-view.js";
import { fetchView } from "../chat/api.js";
import { Chat } from "../chat/chat.js";
import { usePolledView } from "../chat/use-polled-view.js";
import { Icon } from "../look/icon.js";
import logo from "../look/logo.svg";
import { BehindTheScenes } from "../scenes/behind-the-scenes.js";
import { usePanes } from "../scenes/use-panes.js";
import { NextStep } from "./next-step.js";
import "./phone-page.css";

export function PhonePage() {
  const { view, reachable, hurry } = usePolledView(fetchView<PhoneView>);
  const { pane, show, spotlightIn, clearSpotlight } = usePanes();

  function onSent() {
    clearSpotlight();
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
      <NextStep />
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
              onSent={onSent}
              spotlight={spotlightIn("chat")}
              onExplain={(turnId) => show("scenes", turnId)}
            />
          </div>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can only scroll what it can focus */}
          <div class="backstage" tabIndex={0}>
            <BehindTheScenes
              view={view}
              spotlight={spotlightIn("scenes")}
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
