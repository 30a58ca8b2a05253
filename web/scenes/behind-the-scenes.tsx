import type { PhoneView } from "../../src/server/phone-view.js";
import { Abilities } from "./abilities.js";
import { Budget } from "./budget.js";
import { ModelOffer } from "./model-offer.js";
import { TurnCard } from "./turn-card.js";
import "./behind-the-scenes.css";

interface Props {
  view: Pick<PhoneView, "persona" | "abilities" | "offer" | "messages" | "turns" | "budget">;
  /** A turn to open and mark. */
  spotlight: { turnId: number } | null;
  onShowInChat(turnId: number): void;
}

export function BehindTheScenes({ view, spotlight, onShowInChat }: Props) {
  const { persona, budget } = view;
  return (
    <section class="scenes" aria-label="Behind the scenes">
      <header>
        <h2>Behind the scenes</h2>
        <Budget {...budget} />
      </header>
      {persona.isSample && (
        <p class="sample-note">
          {persona.name} is an invented sample persona, and answers nobody but you until you add your own.
        </p>
      )}
      {view.offer && <ModelOffer {...view.offer} />}
      <Abilities abilities={view.abilities} />
      <h3>Turns, newest first</h3>
      {view.turns.length === 0 && (
        <p class="no-turns">Send a message to see how its answer is made, how long it takes and what it costs.</p>
      )}
      {view.turns.toReversed().map((turn, index) => (
        <TurnCard
          key={turn.id}
          turn={turn}
          asked={view.messages.filter(({ from, turnId }) => from === "friend" && turnId === turn.id)}
          latest={index === 0}
          spotlight={spotlight?.turnId === turn.id ? spotlight : null}
          onShowInChat={onShowInChat}
        />
      ))}
    </section>
  );
}
