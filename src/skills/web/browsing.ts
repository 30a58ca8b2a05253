import { attempt, SearchError } from "../api/search-error.js";
import type { Link, Page, SearchSession } from "../api/search-session.js";
import { passagesAbout } from "./passages.js";

const MAX_SEARCHES = 3;
const MAX_PAGES = 5;
const TOKENS_PER_READ = 1_500;
const TOKEN_BUDGET = 7_500;

interface KnownLink extends Link {
  snippet?: string;
  page?: Page | SearchError;
}

/**
 * The links that one look-up has collected. The model knows them by number, so it can neither open nor cite one of its own.
 * `search` and `read` return tool results.
 */
export class Browsing {
  private readonly links: KnownLink[] = [];
  private readonly searches: (SearchError | "worked")[] = [];
  private tokensLeft = TOKEN_BUDGET;

  constructor(private readonly session: SearchSession) {}

  /** Gives the link's number. */
  add(link: KnownLink): number {
    return this.links.findIndex(({ url }) => url === link.url) + 1 || this.links.push(link);
  }

  async search(query: string): Promise<object> {
    if (this.searches.length >= MAX_SEARCHES) return { problem: "no searches left" };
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
    if (this.tokensLeft <= 0 || (!link.page && this.pages().length >= MAX_PAGES)) return { problem: "no reading left" };
    link.page ??= await attempt(this.session, this.session.read(link));
    if (link.page instanceof SearchError) return { link: number, problem: link.page.outcome };
    this.tokensLeft -= TOKENS_PER_READ;
    const { url, title, text } = link.page;
    return { link: number, url, title, text: passagesAbout(text, wanted, TOKENS_PER_READ) };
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
