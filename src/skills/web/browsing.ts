import { attempt, SearchError } from "../api/search-error.js";
import type { Link, Page, SearchSession } from "../api/search-session.js";
import { passagesAbout } from "./passages.js";

const MOST_SEARCHES = 3;
const MOST_PAGES = 5;
const TOKENS_A_READING = 1_500;
const TOKENS_IN_ALL = 7_500;

interface Known extends Link {
  snippet?: string;
  page?: Page | SearchError;
}

/**
 * The links that one look-up has come by. The model knows them by number, so it can neither open nor cite one of its own.
 * Each method gives what the model is told.
 */
export class Browsing {
  private readonly links: Known[] = [];
  private readonly searches: (SearchError | "worked")[] = [];
  private tokensLeft = TOKENS_IN_ALL;

  constructor(private readonly session: SearchSession) {}

  /** Gives the link's number. */
  add(link: Known): number {
    return this.links.findIndex(({ url }) => url === link.url) + 1 || this.links.push(link);
  }

  async search(query: string): Promise<object> {
    if (this.searches.length >= MOST_SEARCHES) return { problem: "no searches left" };
    const found = await attempt(this.session, this.session.search(query));
    this.searches.push(found instanceof SearchError ? found : "worked");
    if (found instanceof SearchError) return { problem: "unreachable" };
    return {
      results: found.map(({ url, from, title, snippet }) => ({
        link: this.add({ url, from, snippet }),
        url,
        title,
        snippet,
      })),
    };
  }

  /** Fetches the page if that has not been done, and gives its passages about `wanted`. */
  async read(number: number, wanted: string): Promise<object> {
    const link = this.links[number - 1];
    if (!link) return { problem: "no such link" };
    if (this.tokensLeft <= 0 || (!link.page && this.pages().length >= MOST_PAGES))
      return { problem: "no reading left" };
    link.page ??= await attempt(this.session, this.session.read(link));
    if (link.page instanceof SearchError) return { link: number, problem: link.page.outcome };
    this.tokensLeft -= TOKENS_A_READING;
    const { url, title, text } = link.page;
    return { link: number, url, title, text: passagesAbout(text, wanted, TOKENS_A_READING) };
  }

  /** The link's address, if the model has been shown any of its words. */
  sourceOf(number: number): string | undefined {
    const link = this.links[number - 1];
    if (link?.page && !(link.page instanceof SearchError)) return link.page.url;
    return link?.snippet ? link.url : undefined;
  }

  /** What kept it from finding anything, if every page or else every search failed. */
  obstacle(): "unreadable" | "unreachable" | undefined {
    const pages = this.pages();
    if (pages.length === 0)
      return this.searches.length > 0 && !this.searches.includes("worked") ? "unreachable" : undefined;
    if (!pages.every((page) => page instanceof SearchError)) return undefined;
    return pages.some(({ outcome }) => outcome === "unreadable") ? "unreadable" : "unreachable";
  }

  private pages(): (Page | SearchError)[] {
    return this.links.flatMap(({ page }) => page ?? []);
  }
}
