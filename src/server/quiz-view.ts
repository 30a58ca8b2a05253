// What the quiz page is sent. Types only: web/ imports them. Nothing here says which reply is real before the guess.

export interface QuizView {
  name: string;
  state: "making" | "ready" | "failed";
  total: number;
  /** For each round so far, whether they were right. */
  results: boolean[];
  round: { number: number; said: string; replies: [string, string] } | null;
  /** Once it is over. */
  scoreCard: string | null;
}

export interface GuessView {
  /** The first guess stands, whatever a later one says. */
  picked: number;
  real: number;
  next: QuizView;
}
