// Neither wink package ships types. These cover the parts that we call.

declare module "wink-naive-bayes-text-classifier" {
  export default function naiveBayes(): {
    defineConfig(config: { considerOnlyPresence: boolean; smoothingFactor: number }): boolean;
    learn(tokens: number[], label: string): boolean;
    consolidate(): boolean;
    /** Base-2 log odds for each label, best first; `[["unknown", 0]]` when no token is known. */
    computeOdds(tokens: number[]): [label: string, odds: number][];
  };
}

declare module "wink-nlp-utils/src/tokens-bigrams.js" {
  export default function bigrams<Token>(tokens: Token[]): [Token, Token][];
}
