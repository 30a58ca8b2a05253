import "../look/theme.css";
import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { GuessView, QuizView } from "../../src/server/quiz-view.js";
import { fetchJson } from "../chat/api.js";
import { ignoreDoubleClicks } from "../look/start.js";
import { Round } from "./round.js";
import { Score } from "./score.js";
import "./quiz.css";

const DEADLINE_MS = 15_000;
const POLL_MS = 1500;

const isGone = (error: Error): boolean => error.cause === 404;

function QuizPage() {
  const [game, setGame] = useState<QuizView>();
  const [guess, setGuess] = useState<GuessView>();
  const [error, setError] = useState<Error>();

  useEffect(() => {
    let timer = 0;
    async function load() {
      const view = await fetchJson<QuizView>("GET", "api/game", DEADLINE_MS).catch((error: Error) => error);
      setError(view instanceof Error ? view : undefined);
      if (!(view instanceof Error)) setGame(view);
      if (view instanceof Error ? !isGone(view) : view.state === "making") timer = window.setTimeout(load, POLL_MS);
    }
    void load();
    return () => clearTimeout(timer);
  }, []);

  async function pick(round: number, side: number) {
    setError(undefined);
    await fetchJson<GuessView>("POST", "api/guesses", DEADLINE_MS, { round, pick: side }).then(setGuess, setError);
  }

  function next() {
    setGame(guess?.next);
    setGuess(undefined);
  }

  const results = (guess?.next ?? game)?.results ?? [];
  const { round, scoreCard } = game ?? {};
  return (
    <main class="quiz">
      <header>
        <h1>Real or stand-in?</h1>
        {game?.state === "ready" && (
          <p
            class="pips"
            role="img"
            aria-label={`${results.filter(Boolean).length} right out of ${results.length} so far`}
          >
            {Array.from({ length: game.total }, (_, index) => (
              <i key={index} data-right={results[index]} data-now={index + 1 === round?.number} />
            ))}
          </p>
        )}
      </header>
      {game && round && (
        <Round
          key={round.number}
          game={game}
          round={round}
          guess={guess}
          onPick={(side) => pick(round.number, side)}
          onNext={next}
        />
      )}
      {game && scoreCard && <Score game={game} card={scoreCard} />}
      {!round && !scoreCard && !error && (
        <p class="waiting" role="status">
          {!game
            ? "Loading…"
            : game.state === "making"
              ? "The stand-in is writing its replies…"
              : "This quiz could not be finished. Ask for it again."}
        </p>
      )}
      {error && (
        <p class="problem" role="alert">
          {isGone(error) ? "This link no longer works. Ask for a new one." : "Can’t connect. Try again."}
        </p>
      )}
    </main>
  );
}

ignoreDoubleClicks();
render(<QuizPage />, document.body);
