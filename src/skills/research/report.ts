import Mustache from "mustache";
import { counted } from "../../text/counted.js";
import type { Search } from "./gather.js";
import { MARKDOWN, PAGE } from "./report-layout.js";
import type { Finding, Section } from "./write-up.js";

export interface Report {
  question: string;
  date: string;
  archive: string;
  holds: string;
  overview: string;
  sections: Section[];
  findings: Finding[];
  searches: Search[];
  /** How many items were read, were read only in part, and could not be summarised. */
  read: number;
  partlyRead: number;
  failed: number;
}

/** One page that needs no script and no other file. Every value is escaped by Mustache. */
export function toHtml(report: Report): string {
  return Mustache.render(PAGE, view(report));
}

export function toMarkdown(report: Report): string {
  const findings = report.findings.map((finding) => ({
    ...finding,
    url: finding.url.replace(/[()\\]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`),
  }));
  return Mustache.render(MARKDOWN, view({ ...report, findings }), {}, { escape: escapeMarkdown });
}

/** A value is one line, so only its first characters could start a block. */
function escapeMarkdown(value: unknown): string {
  return String(value)
    .replace(/[\\`*_[\]<>|~#&]/g, "\\$&")
    .replace(/^[-+=]/, "\\$&")
    .replace(/^(\d+)([.)] )/, "$1\\$2");
}

function view(report: Report): object {
  const { findings, searches, read, partlyRead, failed } = report;
  return {
    ...report,
    count: counted(findings.length, "item"),
    searches: searches.map(({ words, fromYear, toYear, total }) => ({
      words,
      years: [fromYear !== null && ` from ${year(fromYear)}`, toYear !== null && ` to ${year(toYear)}`]
        .filter(Boolean)
        .join(""),
      result: total === null ? "the archive did not answer" : counted(total, "match", "matches"),
    })),
    coverage: [
      `${counted(read, "item")} read, ${findings.length} kept.`,
      partlyRead > 0 && `The full text of ${counted(partlyRead, "item")} could not be fetched.`,
      failed > 0 && `${counted(failed, "item")} could not be summarised.`,
    ]
      .filter(Boolean)
      .join(" "),
  };
}

function year(value: number): string {
  return value < 0 ? `${-value} BCE` : `${value}`;
}
