import type { PhoneView } from "../../src/server/phone-view.js";
import { Abilities } from "./abilities.js";
import { Budget } from "./budget.js";
import { ModelOffer } from "./model-offer.js";
import { TurnCards } from "./turn-card.js";
import type { Spotlight } from "./use-panes.js";
import "./behind-the-scenes.css";

interface Props {
  view: PhoneView;
  spotlight: Spotlight;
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
      {(view.offer ? [view.offer] : view.laterOffers).map((offer) => (
        <ModelOffer key={offer.role} {...offer} />
      ))}
      <Abilities abilities={view.abilities} />
      <h3>Answers, newest first</h3>
      {view.turns.length === 0 && (
        <p class="no-turns">Send a message to see how its answer is made, how long it takes and what it costs.</p>
      )}
      <TurnCards view={view} spotlight={spotlight} onShowInChat={onShowInChat} />
    </section>
  );
}
