import type { ScoreboardView } from "../../src/server/console/views.js";
import type { Score } from "../../src/skills/quiz/scores.js";
import { request, useLive } from "./api.js";
import { Action } from "./parts/action.js";
import { Card, Loading, Page } from "./parts/page.js";
import "./quiz.css";

const percent = (share: number): string => `${Math.round(100 * share)}%`;

export function QuizPage() {
  const { view, problem } = useLive<ScoreboardView>("quiz");
  return (
    <Page title="Quiz" about="Can friends tell you from the stand-in? At 50% they are only guessing.">
      {!view && <Loading problem={problem} />}
      {view?.friends.length === 0 && (
        <p class="empty">Nobody has played yet. Make a quiz on a friend’s page, or have them text /quiz.</p>
      )}
      {view && view.friends.length > 0 && (
        <div class="columns">
          <Board title="Friends, the sharpest first" says="Spotted you" scores={view.friends.map(asSpotted)} />
          <Board title="Models" says="Passed for you" scores={view.models} />
        </div>
      )}
      {view && view.lost.length > 0 && (
        <Card title="Rounds that it lost">
          <ul class="rows">
            {view.lost.map(({ id, friend, said, real, standIn, isCorrected }) => (
              <li key={id} class="row">
                <div class="grow">
                  <p>
                    <b>{friend}:</b> <bdi>{said}</bdi>
                  </p>
                  <p>
                    You: <bdi>{real}</bdi>
                  </p>
                  <p class="muted">
                    Stand-in: <bdi>{standIn}</bdi>
                  </p>
                </div>
                {isCorrected ? (
                  <span class="tag" data-tone="on">
                    Corrected
                  </span>
                ) : (
                  <Action run={() => request("POST", `quiz/rounds/${id}/correction`)}>Use as a correction</Action>
                )}
              </li>
            ))}
          </ul>
        </Card>
      )}
    </Page>
  );
}

/** A friend's score as their own card gives it: the rounds that they got right. */
function asSpotted({ name, rounds, fooled, share, interval: { low, high } }: Score): Score {
  return { name, rounds, fooled: rounds - fooled, share: 1 - share, interval: { low: 1 - high, high: 1 - low } };
}

function Board({ title, says, scores }: { title: string; says: string; scores: Score[] }) {
  return (
    <Card title={title}>
      <ol class="rows">
        {scores.map(({ name, rounds, fooled: count, share, interval: { low, high } }) => (
          <li key={name} class="board-row">
            <b class="one-line">{name}</b>
            <span>
              {says} {count}/{rounds}
            </span>
            <svg aria-hidden="true">
              <rect class="track" y="5" width="100%" height="6" rx="3" />
              <rect class="range" x={percent(low)} y="5" width={percent(high - low)} height="6" rx="3" />
              <rect class="perfect" x="50%" width="2" height="16" />
              <circle cx={percent(share)} cy="8" r="6" />
            </svg>
            <p class="fine-print">
              That is {percent(share)}. Over many rounds it would likely be {percent(low)} to {percent(high)}.
            </p>
          </li>
        ))}
      </ol>
    </Card>
  );
}
