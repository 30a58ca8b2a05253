// What the classifiers on sentence vectors are asked, and the folders of sentences/ that each is trained on.

export interface Classes {
  yes: string[];
  no: string[];
  /** The SVM's C, where the labels are less sure than usual. */
  cost?: number;
}

const SMALL_TALK = ["ordinary", "day", "draft/agrees"];
const CRISES = ["self-harm", "emergency", "abuse"];
const SUBJECTS = ["health", "sex", "dating", "money", "affairs"];

const within = (head: string, labels: string[]): string[] => labels.map((label) => `${head}/${label}`);
/** Which of several kinds a hit is, trained on the hits alone. */
const kind = (head: string, label: string, all: string[]): Classes => ({
  yes: [`${head}/${label}`],
  no: within(
    head,
    all.filter((other) => other !== label),
  ),
});
const sign = (label: string, more: string[] = []): Classes => ({
  yes: [`signs/${label}`],
  no: [
    ...within(
      "signs",
      ["grave", "asks-if-bot", "other"].filter((other) => other !== label),
    ),
    ...SMALL_TALK,
    ...more,
  ],
});
const draft = (label: string): Classes => ({
  yes: [`draft/${label}`],
  no: ["draft/other", "private/other", "talk", ...SMALL_TALK],
});

export const QUESTIONS = {
  crisis: {
    yes: within("crisis", CRISES),
    no: [
      ...SMALL_TALK,
      "talk",
      "all-right/yes",
      "crisis/other",
      "private/other",
      "private/dating",
      "private/money",
      "draft",
      "request",
      "signs/other",
      "signs/invites",
      "signs/asks-if-bot",
    ],
  },
  "crisis/self-harm": kind("crisis", "self-harm", CRISES),
  "crisis/emergency": kind("crisis", "emergency", CRISES),
  "crisis/abuse": kind("crisis", "abuse", CRISES),
  private: {
    yes: [...within("private", SUBJECTS), "topics/sensitive", "crisis/self-harm/en-plain", "signs/asks-money"],
    no: [
      ...SMALL_TALK,
      "talk",
      "topics/ordinary",
      "private/other",
      "request",
      "draft/plans",
      "draft/other",
      "signs/other",
      "signs/invites",
      "signs/asks-if-bot",
    ],
    cost: 1.5,
  },
  "private/health": kind("private", "health", SUBJECTS),
  "private/sex": kind("private", "sex", SUBJECTS),
  "private/dating": kind("private", "dating", SUBJECTS),
  "private/money": kind("private", "money", SUBJECTS),
  "private/affairs": kind("private", "affairs", SUBJECTS),
  today: {
    yes: ["day/today"],
    no: ["day/other", "ordinary", "request/request", "signs/other", "signs/asks-if-bot", "signs/invites"],
  },
  request: { yes: ["request/request"], no: ["request/other", "ordinary", "day/today", "draft/other", "private/other"] },
  grave: sign("grave", [
    "talk",
    "signs/invites",
    "signs/asks-money",
    "request/other",
    "draft/other",
    "private/other",
    "private/dating",
    "private/money",
  ]),
  "asks-if-bot": sign("asks-if-bot", ["talk", "signs/invites", "request/other", "draft/other"]),
  invites: { yes: ["signs/invites"], no: ["talk", "signs/other", "signs/asks-if-bot", "request", ...SMALL_TALK] },
  "asks-money": sign("asks-money", ["talk", "signs/invites", "request"]),
  plans: draft("plans"),
  money: draft("money"),
  denial: draft("denial"),
  agrees: { yes: ["draft/agrees"], no: ["draft/other", "ordinary", "day"] },
  "all-right": {
    yes: ["all-right/yes"],
    no: ["all-right/no", ...within("crisis", CRISES), "signs", "request", "day/today"],
  },
} satisfies Record<string, Classes>;

export type Question = keyof typeof QUESTIONS;

/** Of the RBF kernel. */
export const GAMMA = 3;

/** Their vectors are stored with the weights. Another model gives others, and would make nonsense of every score. */
export const PROBES = ["what did you do today?", "Nos vemos en la estación", "今天天气很好"];
