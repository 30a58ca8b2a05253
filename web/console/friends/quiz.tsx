import type { FriendQuizView, FriendView } from "../../../src/server/console/views.js";
import { request, useLive } from "../api.js";
import { Action, Problem } from "../parts/action.js";
import { Card } from "../parts/page.js";
import { CopyLink } from "./copy-link.js";

export function Quiz({ friend: { id } }: { friend: FriendView }) {
  const game = useLive<FriendQuizView>(`friends/${id}/quiz`).view?.game;
  const isOpen = game && !game.isOver && game.state !== "failed";
  return (
    <Card title="Real or stand-in?">
      {isOpen ? (
        <CopyLink
          url={game.url}
          label="Their quiz"
          about={
            <p class="muted" role="status">
              {game.state === "making"
                ? `Writing reply ${Math.min(game.written + 1, 10)} of 10…`
                : `Played ${game.played} of 10${game.played ? `, and spotted you in ${game.spotted}` : ""}.`}{" "}
              Send it to them alone: it shows your old messages.{game.isLocal && " It works on this machine only."}
            </p>
          }
        >
          <a class="button" href="#/quiz">
            Scoreboard
          </a>
        </CopyLink>
      ) : (
        <div class="row">
          <p class="muted grow">
            {game && game.played > 0 && (
              <b>
                Last time they spotted you in {game.spotted} of {game.played}.{" "}
              </b>
            )}
            Ten rounds from your chat with them. It costs ten replies.
          </p>
          <Action run={() => request("POST", `friends/${id}/quiz`)}>Make a quiz</Action>
          <Problem text={game?.problem ?? ""} />
        </div>
      )}
    </Card>
  );
}
