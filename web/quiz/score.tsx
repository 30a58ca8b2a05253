import { useState } from "preact/hooks";
import type { QuizView } from "../../src/server/quiz-view.js";

function remarkOn(right: number, name: string): string {
  if (right >= 9) return `Nothing gets past you. You know ${name} by heart.`;
  if (right >= 7) return `You know ${name} well, but it had its moments.`;
  return right >= 4
    ? "No better than a coin. The stand-in takes a bow."
    : `You like the stand-in better. Don’t tell ${name}.`;
}

/** What is shared is the card alone. The link would open their messages. */
export function Score({ game: { name, total, results }, card }: { game: QuizView; card: string }) {
  const [told, setTold] = useState("");
  const right = results.filter(Boolean).length;
  async function share() {
    if (navigator.share) return navigator.share({ text: card }).catch(() => {});
    const copying = navigator.clipboard?.writeText(card) ?? Promise.reject();
    setTold(
      await copying.then(
        () => "Copied.",
        () => "Select the card above to copy it.",
      ),
    );
  }
  return (
    <>
      <section class="score">
        <h2>
          {right}
          <span>/{total}</span>
        </h2>
        <p>{remarkOn(right, name)}</p>
        <p class="score-card">{card}</p>
      </section>
      <footer>
        <p class="verdict" role="status">
          {told || "It holds none of your messages."}
        </p>
        <button type="button" class="go" onClick={share}>
          Share my score
        </button>
      </footer>
    </>
  );
}
