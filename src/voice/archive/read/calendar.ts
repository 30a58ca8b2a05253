import { basename } from "node:path";
import { DAY } from "../../../clock.js";
import type { DateOrder } from "./archive.js";
import { problem } from "./problems.js";
import { OpenQuestion } from "./questions.js";

export const ORDERS: DateOrder[] = ["dmy", "mdy", "ymd"];
const ORDER_NAMES = { dmy: "day first", mdy: "month first", ymd: "year first" };

/** A date as a file spells it, with what it would mean (as midnight UTC) in each order that makes it a real date. */
export interface Day {
  readonly id: number;
  readonly written: string;
  readonly readings: Partial<Record<DateOrder, number>>;
  /** Minutes east of UTC. Without it, the local zone. */
  readonly offset: number | undefined;
}

export interface LocalTime {
  day: Day;
  /** Milliseconds since midnight, by the clock. */
  time: number;
}

/** Keeps the dates of one archive as written, until all are known and so their order can be told. */
export class Calendar {
  private readonly bySpelling = new Map<string, Day>();
  private readonly days: Day[] = [];
  private readonly used = new Set<Day>();
  private readonly stepsBack = { dmy: 0, mdy: 0, ymd: 0 };
  private previous: Day | undefined;
  private order: DateOrder = "dmy";

  /** `written` is three numbers with anything between them. Undefined if it is a date in no order. */
  day(written: string, offset?: number): Day | undefined {
    const key = offset === undefined ? written : `${written} ${offset}`;
    let day = this.bySpelling.get(key);
    if (!day) {
      const readings = readingsOf(written);
      if (Object.keys(readings).length === 0) return undefined;
      day = { id: this.days.length, written, readings, offset };
      this.bySpelling.set(key, day);
      this.days.push(day);
    }
    return day;
  }

  /** Marks a day as that of a kept message, and gives its id. */
  use(day: Day): number {
    this.used.add(day);
    return day.id;
  }

  /** For formats that are written oldest first: the next date in the file. */
  follow(day: Day): void {
    if (day === this.previous) return;
    for (const order of ORDERS) {
      // A date can really step back one day, when a phone changes time zone.
      if ((day.readings[order] ?? Infinity) < (this.previous?.readings[order] ?? 0) - DAY) this.stepsBack[order]++;
    }
    this.previous = day;
  }

  /** Fixes the date order, or throws if it cannot be told. Returns a notice if it had to be inferred. */
  settle(file: string, asked: DateOrder | undefined): string | undefined {
    const possible = (asked ? [asked] : ORDERS).filter((order) => this.days.every((day) => order in day.readings));
    if (possible.length === 0) throw this.noOrderFits(file, asked);
    const plausible = possible.filter((order) => order !== "ymd" || this.mayBeYearFirst(possible));
    const fewest = Math.min(...plausible.map((order) => this.stepsBack[order]));
    const rising = plausible.filter((order) => this.stepsBack[order] === fewest);
    const unclear = this.firstDisagreement(rising);
    if (unclear) {
      const choices = rising.map((value) => ({ value, label: spell(unclear.readings[value] as number) }));
      const flags = choices.map(({ value, label }) => `--date-order ${value} (${label})`);
      const refusal = problem(
        file,
        `does not show its date order. For "${unclear.written}", add ${flags.join(" or ")}.`,
      );
      throw new OpenQuestion(refusal, "dateOrder", `Which day is ${unclear.written} in ${basename(file)}?`, choices);
    }
    this.order = rising[0] as DateOrder;
    if (!this.firstDisagreement(plausible)) return undefined;
    return `Dates were read ${ORDER_NAMES[this.order]}, which keeps the messages in order. --date-order overrides that.`;
  }

  momentOf(dayId: number, time: number): number {
    const { readings, offset } = this.days[dayId] as Day;
    const midnight = readings[this.order] as number;
    if (offset !== undefined) return midnight + time - offset * 60_000;
    return new Date(1970, 0, 1 + midnight / DAY, 0, 0, 0, time).getTime();
  }

  /** Nearly any 14/03/24 could be 2014-03-24, which is rarely meant: it counts only if it packs the dates closer. */
  private mayBeYearFirst(possible: DateOrder[]): boolean {
    return possible.every((order) => order === "ymd" || this.span("ymd") < this.span(order));
  }

  private span(order: DateOrder): number {
    const dates = this.days.map((day) => day.readings[order] as number).sort((a, b) => a - b);
    return (dates.at(-1) ?? 0) - (dates[0] ?? 0);
  }

  private firstDisagreement(orders: DateOrder[]): Day | undefined {
    return [...this.used].find((day) => new Set(orders.map((order) => day.readings[order])).size > 1);
  }

  private noOrderFits(file: string, asked: DateOrder | undefined): Error {
    const misfit = (order: DateOrder) =>
      `"${this.days.find((day) => !(order in day.readings))?.written}" cannot be ${ORDER_NAMES[order]}`;
    if (asked) return problem(file, `does not fit --date-order ${asked}: ${misfit(asked)}. Change or drop that flag.`);
    return problem(file, `mixes date orders: ${misfit("dmy")}, and ${misfit("mdy")}. Write all its dates one way.`);
  }
}

function readingsOf(written: string): Day["readings"] {
  const [a = "", b = "", c = ""] = written.match(/\d+/g) ?? [];
  const yearFirst = midnightOf(a, b, c);
  // A four-digit year in front leaves no doubt, whatever the rest of the file does.
  const readings =
    a.length === 4
      ? { dmy: yearFirst, mdy: yearFirst, ymd: yearFirst }
      : { dmy: midnightOf(c, b, a), mdy: midnightOf(c, a, b), ymd: yearFirst };
  return Object.fromEntries(Object.entries(readings).filter(([, midnight]) => midnight !== undefined));
}

function midnightOf(year: string, month: string, day: string): number | undefined {
  if (year.length !== 2 && year.length !== 4) return undefined;
  const fullYear = Number(year.padStart(4, year < "90" ? "20" : "19"));
  // Phones set to Thai count years in the Buddhist era.
  const date = new Date(Date.UTC(fullYear > 2500 ? fullYear - 543 : fullYear, Number(month) - 1, Number(day)));
  const real = date.getUTCMonth() === Number(month) - 1 && date.getUTCDate() === Number(day);
  return real && fullYear >= 1900 ? date.getTime() : undefined;
}

function spell(midnight: number): string {
  return new Date(midnight).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
}
