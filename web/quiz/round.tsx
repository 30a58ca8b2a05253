import { useEffect, useRef } from "preact/hooks";
import type { GuessView, QuizView } from "../../src/server/quiz-view.js";

interface Props {
  game: QuizView;
  round: NonNullable<QuizView["round"]>;
  guess: GuessView | undefined;
  onPick(side: number): void;
  onNext(): void;
}

export function Round({ game: { name, total }, round: { number, said, replies }, guess, onPick, onNext }: Props) {
  const [heading, next] = [useRef<HTMLHeadingElement>(null), useRef<HTMLButtonElement>(null)];
  useEffect(() => (guess ? next : heading).current?.focus(), [Boolean(guess)]);
  const isRight = guess && guess.picked === guess.real;
  return (
    <>
      <section class="round">
        <h2 ref={heading} tabIndex={-1}>
          Round {number} of {total}. You once said:
        </h2>
        <p class="said" dir="auto">
          {said}
        </p>
        <p class="ask">Which did {name} really send?</p>
        {replies.map((reply, side) => (
          <button
            key={side}
            type="button"
            class="reply"
            aria-disabled={Boolean(guess)}
            data-real={guess && guess.real === side}
            data-picked={guess?.picked === side}
            onClick={() => guess || onPick(side)}
          >
            <span dir="auto">{reply}</span>
            <small>
              {guess &&
                `${guess.real === side ? `The real ${name}` : "The stand-in"}${guess.picked === side ? " · your pick" : ""}`}
            </small>
          </button>
        ))}
      </section>
      <footer>
        <p class="verdict" role="status" data-right={isRight}>
          {guess
            ? isRight
              ? "Spotted!"
              : "Fooled you!"
            : number === 1 && "One is real, and an AI wrote the other. Tap the real one."}
        </p>
        {guess && (
          <button ref={next} type="button" class="go" onClick={onNext}>
            {number === total ? "See my score" : "Next"}
          </button>
        )}
      </footer>
    </>
  );
}
