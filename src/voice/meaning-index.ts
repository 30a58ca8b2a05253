// Which of a voice's exchanges may be used, and which lie near a text. It follows meaning.db as that grows.
import { statSync } from "node:fs";
import { join } from "node:path";
import { dot, normalised, WIDTH } from "../../classifier/vectors.js";
import type { VoiceFile } from "./file.js";
import { KEY_IN_SQL, MEANING_FILE, readMeaning, SIGN_WORDS, signsOf } from "./meaning-file.js";
import { AROUND_PRIVATE, type Topic } from "./topics.js";

export type Side = 0 | 1;
export interface Neighbour {
  id: number;
  side: Side;
  nearness: number;
}

/** How many of the nearest by Hamming distance are then reranked by their full vectors. */
const SHORTLIST = 40;

export class MeaningIndex {
  /** By exchange id. */
  private keys: number[] = [];
  private sessions: number[] = [];
  private chats: number[] = [];
  private isScreened = new Uint8Array();
  private signs = new Int32Array();
  private readonly ids = new Map<number, number>();
  private readonly aside = new Map<number, Topic | "nearPrivate">();
  private seen = { version: "", file: 0, lastRow: 0 };

  constructor(
    private readonly voice: VoiceFile,
    private readonly folder: string,
    /** By chat. */
    private readonly keptTopics: Topic[][],
    private readonly mustBeScreened: boolean,
  ) {}

  /** Takes in whatever has been screened since. Call it before a run of the other methods. */
  refresh(): this {
    const stats = statSync(join(this.folder, MEANING_FILE), { throwIfNoEntry: false });
    const version = stats ? `${stats.mtimeMs} ${stats.size}` : "";
    if (version === this.seen.version || !stats) return this;
    this.readVoice();
    let lastRow = stats.birthtimeMs === this.seen.file ? this.seen.lastRow : 0;
    readMeaning(this.folder, (file) => {
      const rows = file.prepare<[number], [number, number, Topic | null, Buffer]>(
        "SELECT * FROM screened WHERE id > ?",
      );
      const bytes = Buffer.from(this.signs.buffer);
      for (const [row, key, topic, signs] of rows.raw().iterate(lastRow)) {
        lastRow = row;
        const id = this.ids.get(key);
        if (!id) continue;
        this.isScreened[id] = 1;
        signs.copy(bytes, id * signs.length);
        if (topic && !this.keptTopics[this.chats[id] as number]?.includes(topic)) this.setAside(id, topic);
      }
    });
    this.seen = { version, file: stats.birthtimeMs, lastRow };
    return this;
  }

  isUsable(id: number): boolean {
    return !this.aside.has(id) && (!this.mustBeScreened || this.isScreened[id] === 1);
  }

  whyAside(id: number): Topic | "nearPrivate" | undefined {
    return this.aside.get(id);
  }

  /** Changes whenever more has been screened. */
  get version(): number {
    return this.seen.lastRow;
  }

  countAside(): number {
    return this.aside.size;
  }

  /** Newest first. */
  unscreened(): number[] {
    this.readVoice();
    return [...this.ids.values()].filter((id) => !this.isScreened[id]).reverse();
  }

  allKeys(): number[] {
    this.readVoice();
    return [...this.ids.keys()];
  }

  /** The nearest sides among these exchanges, or among all, nearest first. */
  nearest(vector: Float32Array, sides: Side[], among: Iterable<number> = this.ids.values()): Neighbour[] {
    const wanted = signsOf(vector);
    const byDistance: number[][] = Array.from({ length: WIDTH + 1 }, () => []);
    for (const id of among) {
      if (!this.isScreened[id]) continue;
      for (const side of sides) {
        let distance = 0;
        for (let word = 0, at = (2 * id + side) * SIGN_WORDS; word < SIGN_WORDS; word++, at++)
          distance += popcount((wanted[word] as number) ^ (this.signs[at] as number));
        const bucket = byDistance[distance] as number[];
        if (bucket.length < SHORTLIST) bucket.push(2 * id + side);
      }
    }
    const shortlist = byDistance.flat().slice(0, SHORTLIST);
    const places = shortlist.map((place) => ({ id: place >> 1, side: (place & 1) as Side }));
    return this.compare(vector, places);
  }

  /** Those of them that have been screened, nearest first. */
  compare(vector: Float32Array, places: Omit<Neighbour, "nearness">[]): Neighbour[] {
    const screened = places.filter(({ id }) => this.isScreened[id]);
    if (screened.length === 0) return [];
    const found = readMeaning(this.folder, (file) => {
      const select = file.prepare<[number], Buffer>("SELECT bytes FROM vectors WHERE key = ?").pluck();
      return screened.flatMap(({ id, side }) => {
        const bytes = select.get(this.keys[id] as number);
        const stored = bytes && new Int8Array(bytes.buffer, bytes.byteOffset + side * WIDTH, WIDTH);
        return stored ? { id, side, nearness: dot(vector, normalised(stored)) } : [];
      });
    });
    return (found ?? []).sort((a, b) => b.nearness - a.nearness);
  }

  private setAside(id: number, topic: Topic): void {
    for (let other = id - AROUND_PRIVATE.before; other <= id + AROUND_PRIVATE.after; other++)
      if (this.sessions[other] === this.sessions[id] && !this.aside.has(other)) this.aside.set(other, "nearPrivate");
    this.aside.set(id, topic);
  }

  private readVoice(): void {
    if (this.ids.size > 0) return;
    const rows = this.voice.prepare<[], [number, number, number, number]>(
      `SELECT id, sitting, (SELECT chat FROM sittings s WHERE s.id = sitting), ${KEY_IN_SQL} FROM exchanges ORDER BY id`,
    );
    for (const [id, session, chat, key] of rows.raw().iterate()) {
      [this.keys[id], this.sessions[id], this.chats[id]] = [key, session, chat];
      this.ids.set(key, id);
    }
    this.isScreened = new Uint8Array(this.keys.length);
    this.signs = new Int32Array(2 * SIGN_WORDS * this.keys.length);
  }
}

function popcount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
