// Instagram exports an edited message twice: as it was first sent, and as it ended up with "(edited)" after it.
import { MINUTE } from "../../../clock.js";
import { editDistance } from "../../../text/edit-distance.js";
import type { Person } from "./collector.js";

/** Only by its word can the marker be told from an aside such as "(sorry)". */
const MARKER =
  /\s?[(（](?:edited|editad[oa]|editat|bearbeitet|modifié|modificato|bewerkt|redigera[dt]|redigere?t|muokattu|edytowan[oa]|upraveno|szerkesztve|düzenlendi|diedit|đã chỉnh sửa|отредактировано|изменено|відредаговано|змінено|編集済み|已编辑|已編輯|수정됨|معدلة|تم التعديل|נערך)[)）]$/iu;
/** How long a message can be edited for, and a little more. */
const EDIT_WINDOW = 16 * MINUTE;
const MOST_PENDING = 20;
const COMPARED_LENGTH = 300;

interface Wording {
  sender: Person;
  at: number;
  text: string;
}

/** Follows one file's messages, which come newest first. */
export class Edits {
  /** Those whose earlier wording has yet to turn up. */
  private pending: Wording[] = [];

  /** The text without its marker, or undefined if an edit has replaced it. */
  lastWording({ sender, at, text: written }: Wording): string | undefined {
    const text = written.replace(MARKER, "");
    if (text === written && this.pending.length === 0) return text;
    const inReach = this.pending.filter((edit) => edit.at >= at && edit.at - at <= EDIT_WINDOW);
    const replacement = inReach.find((edit) => edit.sender === sender && isAlike(edit.text, text));
    this.pending = inReach.filter((edit) => edit !== replacement).slice(-MOST_PENDING);
    if (text !== written) this.pending.push({ sender, at, text });
    return replacement ? undefined : text;
  }
}

/** An edit mends a few letters, or adds to the end. */
function isAlike(edited: string, earlier: string): boolean {
  const [one = "", other = ""] = [edited, earlier].map((text) => text.slice(0, COMPARED_LENGTH).toLowerCase());
  return one.startsWith(other) || editDistance(one, other) <= Math.max(one.length, other.length) / 2;
}
