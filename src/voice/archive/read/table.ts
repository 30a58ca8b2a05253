import { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { CsvError, parse } from "csv-parse";
import { fold } from "../../../text/normalise.js";
import { LONGEST_ENTRY } from "./archive.js";
import type { Calendar, LocalTime } from "./calendar.js";
import { damaged, printable, problem, tooLong } from "./problems.js";
import { type Source, textOf } from "./source.js";
import { readTimestamp } from "./timestamps.js";

const DELIMITERS = [",", ";", "\t", "|"];
const MOST_TITLE_ROWS = 100;

export interface Header {
  /** How many lines are above it: titles, empty rows, a `sep=` line. */
  linesAbove: number;
  delimiter: string;
  /** Folded, with only letters and digits. */
  columns: string[];
}

function columnName(cell: string): string {
  return fold(cell).replace(/[^\p{L}\p{N}]/gu, "");
}

/** The first line of a file that, split at some delimiter, has the columns wanted. */
export function findHeader(head: string, fits: (columns: string[]) => boolean): Header | undefined {
  for (const [linesAbove, line] of head.split(/\r\n?|\n/, MOST_TITLE_ROWS + 1).entries()) {
    for (const delimiter of DELIMITERS) {
      const cells = line.replace(/"[^"]*"/g, (quoted) => quoted.replaceAll(delimiter, "")).split(delimiter);
      const columns = cells.map(columnName);
      if (fits(columns)) return { linesAbove, delimiter, columns };
    }
  }
  return undefined;
}

/** Calls `onRow` with each row under the header that is not empty, and its number as a spreadsheet shows it. */
export async function readRows(source: Source, header: Header, onRow: (cells: string[], row: number) => void) {
  const { delimiter, columns } = header;
  const width = columns.findLastIndex(Boolean) + 1;
  let row = header.linesAbove;
  let shortRow: number | undefined;
  let endsInLineBreak = false;

  async function* fromHeader(): AsyncGenerator<string> {
    const above = new RegExp(`^(?:[^\\r\\n]*(?:\\r\\n|\\r(?=[^\\n])|\\n)){${header.linesAbove}}`);
    let start: string | undefined = "";
    let unbroken = 0;
    for await (let text of textOf(source)) {
      // The parser's own limit does not count delimiters.
      unbroken = /[\r\n]/.test(text) ? 0 : unbroken + text.length;
      if (unbroken > LONGEST_ENTRY) throw tooLong(source.name, "a line");
      if (start !== undefined) {
        start += text;
        if (!above.test(start)) continue;
        [text, start] = [start.replace(above, ""), undefined];
      }
      if (text) endsInLineBreak = /[\r\n]/.test(text.slice(-1));
      yield text;
    }
  }

  /** Stray quotes are allowed, as people type them, but one that opens a cell takes in all up to the next quote. */
  function hasSwallowedRows(cell: string): boolean {
    if (!cell.startsWith('"')) return false;
    const laterLines = cell.split(/[\r\n]/).slice(1);
    return laterLines.some((line) => line.split(delimiter).length >= width && /\d:\d\d|\d{10}/.test(line));
  }

  function take(cells: string[]): void {
    row++;
    if (cells.every((cell) => cell.trim() === "")) return;
    if (columns.every((name, index) => columnName(cells[index] ?? "") === name)) return;
    if (cells.length > columns.length && cells.slice(columns.length).some((cell) => cell.trim() !== "")) {
      throw problem(source.name, `has more cells in row ${row} than in its header. Put "quotes" around the text.`);
    }
    if (cells.some(hasSwallowedRows)) throw damaged(source.name, `a quote in row ${row} is not closed properly`);
    shortRow = cells.length < width ? row : undefined;
    onRow(cells, row);
  }

  const parser = parse({
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== "\t",
    max_record_size: LONGEST_ENTRY,
  });
  const rows = new Writable({
    objectMode: true,
    write(cells: string[], _, done) {
      try {
        take(cells);
        done();
      } catch (error) {
        done(error as Error);
      }
    },
  });
  try {
    await pipeline(fromHeader(), parser, rows);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const where = `row ${header.linesAbove + parser.info.records + 1}`;
    if (error.code === "CSV_MAX_RECORD_SIZE") throw tooLong(source.name, `an unclosed quote or a row (${where})`);
    throw damaged(source.name, `a quote in ${where} is not closed properly`);
  }
  if (shortRow && !endsInLineBreak) throw damaged(source.name, `row ${shortRow} stops half-way`);
}

export function timestampIn(source: Source, row: number, cell: string, calendar: Calendar): number | LocalTime {
  const at = readTimestamp(cell, calendar);
  if (at !== undefined) return at;
  const found = cell.trim() === "" ? "no date" : `"${printable(cell)}" for a date`;
  throw problem(source.name, `has ${found} in row ${row}. Write it like 2024-03-14 21:05, or remove the row.`);
}
