import { useEffect, useRef } from "preact/hooks";
import type { MessageView, TurnView } from "../../src/server/phone-view.js";
import { Icon } from "../look/icon.js";
import { inPlainWords } from "../look/plain-words.js";
import { formatDuration, formatUsd } from "./figures.js";
import { Intent } from "./intent.js";
import type { Spotlight } from "./use-panes.js";
import "./turn-card.css";

const STATES = { open: "Working", answered: "Answered", skipped: "Skipped", failed: "Failed" };
const CHOICES = { reaction: "Chose to react", silence: "Chose silence" };

interface Props {
  view: { turns: TurnView[]; messages: MessageView[] };
  spotlight: Spotlight;
  onShowInChat(turnId: number): void;
}

/** Newest first. */
export function TurnCards(props: Props) {
  return props.view.turns.toReversed().map((turn) => <TurnCard key={turn.id} turn={turn} {...props} />);
}

function TurnCard({ turn, view, spotlight, onShowInChat }: Props & { turn: TurnView }) {
  const asked = view.messages.filter(({ from, turnId }) => from === "friend" && turnId === turn.id);
  const latest = turn === view.turns.at(-1);
  const isSpotlit = spotlight?.turnId === turn.id;
  const card = useRef<HTMLDetailsElement>(null);
  const total = turn.costs.reduce((sum, cost) => sum + cost.usd, 0);
  const isBlind = turn.state === "answered" && asked.some(({ isUnseen }) => isUnseen);
  const isDelayed = turn.state === "open" && turn.problem;
  const title =
    asked
      .map(({ text, attachments: [first] }) => text || (first && !first.url ? first.description : "Photo"))
      .join(" · ") || "Earlier messages";

  // Set here and not as a prop, so that polling does not undo what the reader opened or closed.
  useEffect(() => {
    if (card.current) card.current.open = latest;
  }, [latest]);

  useEffect(() => {
    if (!isSpotlit || !card.current) return;
    card.current.open = true;
    card.current.scrollIntoView({ block: "nearest" });
    card.current.querySelector("summary")?.focus();
  }, [spotlight]);

  return (
    <details ref={card} class="card turn" data-spotlit={isSpotlit}>
      <summary>
        <Icon name="chevron" />
        <span class="turn-title" dir="auto">
          {title}
        </span>
        {turn.ms !== null && <span class="fine-print">{formatDuration(turn.ms)}</span>}
        <span class="tag" data-tone={isBlind ? "skipped" : turn.state}>
          {isBlind
            ? "Attachment not seen"
            : turn.chose
              ? CHOICES[turn.chose]
              : isDelayed
                ? "Delayed"
                : STATES[turn.state]}
        </span>
      </summary>
      {turn.problem && <p class="problem">{inPlainWords(turn.problem)}</p>}
      <dl>
        {turn.intent && (
          <div>
            <dt>Read as</dt>
            <dd>
              <Intent intent={turn.intent} />
            </dd>
          </div>
        )}
        {turn.steps.map((step, index) => (
          <div key={index}>
            <dt>{step.label}</dt>
            <dd>
              {step.lines.map((line, lineIndex) => (
                <p key={lineIndex}>{inPlainWords(line)}</p>
              ))}
            </dd>
          </div>
        ))}
        <div>
          <dt>Cost</dt>
          <dd>
            <p>{formatUsd(total)}</p>
            {total > 0 && (
              <p class="fine-print">{turn.costs.map(({ kind, usd }) => `${kind} ${formatUsd(usd)}`).join(" · ")}</p>
            )}
          </dd>
        </div>
      </dl>
      <button type="button" class="text-button" onClick={() => onShowInChat(turn.id)}>
        Show in the chat
      </button>
    </details>
  );
}
