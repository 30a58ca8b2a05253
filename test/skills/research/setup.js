import { answerJson } from "../web/setup.js";

export const query = (words, fromYear = null, toYear = null) => ({ words, fromYear, toYear });

export const COMET_PAGES = [
  { title: "Comet passes", date: "1910-05-19", text: "The comet passed and no harm was done. Halley was right." },
  {
    title: "Pills for sale",
    date: "1910-04-02",
    text: `${"Flour and coal prices. ".repeat(600)}Comet pills, a dollar a box.`,
  },
  { title: "Halley returns", date: "1909-09-13", text: "Halley and his comet sighted from Heidelberg." },
  { title: "Racing", date: "1910-01-01", text: "The horse Comet won by a length." },
];

/** A model that plans these queries, sums an item up as its last sentence, and has no use for horses. */
export function researcher(openai, source, queries, handlers) {
  answerJson(openai, {
    research_plan: () => ({ source, queries }),
    research_item: ({ item }) => ({
      summary: item.text.split(/(?<=\.)\s/).at(-1),
      relevant: !item.text.includes("horse"),
    }),
    research_overview: () => ({
      overview: "People were worried, then relieved.",
      sections: [
        { heading: "The worry", text: "Pills were sold.", cites: [2, 1, 99] },
        { heading: "Made up", text: "No item says this.", cites: [42] },
      ],
    }),
    ...handlers,
  });
}
