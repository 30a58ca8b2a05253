import "../look/theme.css";
import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { GuessView, QuizView } from "../../src/server/quiz-view.js";
import { ignoreDoubleClicks } from "../look/one-click.js";
import { Round } from "./round.js";
import { Score } from "./score.js";
import "./quiz.css";

const GONE = "This link no longer works. Ask for a new one.";
const LOOK_AGAIN_MS = 1500;

async function call<Answer>(path: string, body?: object): Promise<Answer> {
  const posting = body && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`api/${path}`, { ...posting, signal: AbortSignal.timeout(15_000) }).catch(
    () => undefined,
  );
  if (response?.ok) return response.json();
  throw new Error(response?.status === 404 ? GONE : "Can’t connect. Try again.");
}

function QuizPage() {
  const [game, setGame] = useState<QuizView>();
  const [guess, setGuess] = useState<GuessView>();
  const [problem, setProblem] = useState("");

  useEffect(() => {
    let timer = 0;
    async function load() {
      const view = await call<QuizView>("game").catch((error: Error) => error);
      setProblem(view instanceof Error ? view.message : "");
      if (!(view instanceof Error)) setGame(view);
      if (view instanceof Error ? view.message !== GONE : view.state === "making")
        timer = window.setTimeout(load, LOOK_AGAIN_MS);
    }
    void load();
    return () => clearTimeout(timer);
  }, []);

  async function pick(round: number, side: number) {
    setProblem("");
    await call<GuessView>("guesses", { round, pick: side }).then(setGuess, (error: Error) => setProblem(error.message));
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
      {!round && !scoreCard && !problem && (
        <p class="waiting" role="status">
          {!game
            ? "Loading…"
            : game.state === "making"
              ? "The stand-in is writing its replies…"
              : "This quiz could not be finished. Ask for it again."}
        </p>
      )}
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </main>
  );
}

ignoreDoubleClicks();
render(<QuizPage />, document.body);
