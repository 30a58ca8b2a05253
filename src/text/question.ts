import { phrases, plain } from "./phrases.js";

const QUESTION_MARK = /[?？¿؟⁇⁈⁉‽❓❔]/u;
const UNMARKED_QUESTION = phrases`
  ^(?:(?:so|and|but|ok|oh|well|lol|haha|hey) )?(?:what(?! an? )|whats|who|whos|when|whens|where|wheres|which|why|how|hows|wanna|want to|fancy)
  (?:^|[.,] )(?:do|did|are|r|were|have|can|could|will|would|shall|should) (?:you|u|ya|we|i)
  ^(?:you|u) (?:ok|okay|alright|good|coming|free|around|up|in|there|still|sure|wanna|want)|wbu|hbu|wyd|lmk|let me know|(?:what|how) about (?:you|u)
`;

/** Many people leave the question mark out. In doubt, this says that it asks. */
export function mayAsk(text: string): boolean {
  return QUESTION_MARK.test(text) || UNMARKED_QUESTION.test(plain(text));
}
