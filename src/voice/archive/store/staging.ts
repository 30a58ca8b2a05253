import { type ExchangeRow, openVoiceFile, readMetadata } from "../../file.js";
import { Manifest } from "./manifest.js";

export interface StagedExchange {
  fingerprint: number;
  /** The fingerprint of the exchange that came straight before, if that one was kept. */
  previous: number | null;
  chat: number;
  began: number;
  at: number;
  friend: string;
  me: string;
}

export interface StagedRow extends StagedExchange {
  /** The voice held it already. */
  wasHeld: boolean;
  /** It is in a file that is being imported. */
  wasRead: boolean;
}

/**
 * The next version of a voice. Names can only be scrubbed once every file has been read, so until then the exchanges
 * wait here, in memory, where no journal or temporary file can hold them.
 */
export class Staging {
  readonly manifest: Manifest;
  /** Of the voice that this began as. */
  readonly digest: string | undefined;
  private readonly byFingerprint = new Map<number, StagedRow>();

  constructor(voicePath?: string) {
    const file = voicePath ? openVoiceFile(voicePath) : undefined;
    this.manifest = new Manifest(file && readMetadata(file, "ledger"));
    this.digest = file && readMetadata(file, "digest");
    const held = file?.prepare<[], ExchangeRow & { chat: number }>(
      "SELECT e.*, chat FROM exchanges e JOIN sittings s ON s.id = sitting ORDER BY e.id",
    );
    let last: number | null = null;
    for (const row of held?.iterate() ?? []) {
      this.insert({ ...row, previous: row.follows ? last : null }, true);
      last = row.fingerprint;
    }
    file?.close();
  }

  /** Gives the chat that the exchange is filed under, which is another if it was first read under another label. */
  add(exchange: StagedExchange): number {
    const row = this.byFingerprint.get(exchange.fingerprint) ?? this.insert(exchange, false);
    row.wasRead = true;
    row.previous ??= exchange.previous;
    row.began = Math.min(row.began, exchange.began);
    // An export can start or end partway through a turn, so the side with more bubbles is the whole one.
    // Never from another chat: two friends can say "happy new year" in one minute, and their other words must not mix.
    for (const side of ["friend", "me"] as const) {
      if (row.chat !== exchange.chat || row[side] === exchange[side]) continue;
      if (exchange[side].split("\n").length > row[side].split("\n").length) row[side] = exchange[side];
    }
    return row.chat;
  }

  /** Chat by chat, oldest first. */
  rows(): StagedRow[] {
    return [...this.byFingerprint.values()].sort((a, b) => a.chat - b.chat || a.at - b.at);
  }

  private insert({ fingerprint, previous, chat, began, at, friend, me }: StagedExchange, wasHeld: boolean): StagedRow {
    const row = { fingerprint, previous, chat, began, at, friend, me, wasHeld, wasRead: false };
    this.byFingerprint.set(fingerprint, row);
    return row;
  }
}
