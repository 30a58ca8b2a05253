import type { z } from "zod";
import type { ChatModel, ChatRequest, SearchResult } from "../../models/ports.js";
import type { Question } from "../../models/structured.js";
import type { OutsideService, WebSettings } from "../../settings/web.js";

/**
 * All that one search may use. It reaches no history, persona or memory, so no page can talk a model into giving them
 * away. Whatever cannot be done throws a `SearchError`.
 */
export interface SearchSession {
  /** What has been done, in short plain lines, for "behind the scenes". */
  readonly steps: string[];
  /** As "Friday 25 December 2026", so that "this year" means something. */
  readonly today: string;
  readonly web: WebSettings;
  note(line: string): void;
  /** The same session with an earlier deadline. */
  within(ms: number): SearchSession;
  /** One call to the utility model, out of the day's budget. */
  chat(request: ChatRequest): Promise<Omit<Awaited<ReturnType<ChatModel["run"]>>, "cost">>;
  /** The same for JSON of one shape. An answer of another shape is asked for again, since a friend is waiting. */
  ask<Value>(question: Question<Value>): Promise<Value>;
  search(query: string): Promise<Found[]>;
  read(link: Link): Promise<Page>;
  getJson<Value>(link: Link, shape: z.ZodType<Value>, timeoutMs?: number): Promise<Value>;
}

export interface Link {
  url: string;
  /** The service that is being asked, or that gave this link. Its own origin may be local. */
  from?: OutsideService;
}

export type Found = SearchResult & Link;

export interface Page {
  /** Where the redirects ended. */
  url: string;
  title: string;
  /** One paragraph a line. */
  text: string;
}
