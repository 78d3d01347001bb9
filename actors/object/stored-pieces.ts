// The pieces of one script's log, as records in the journal.

import { randomBytes } from "node:crypto";
import type { Journal } from "../../src/runtime/journal.ts";
import type { Piece } from "../script/script-log.ts";

const NAME_BYTES = 9;
/** Keys are ordered as text. A log has far fewer pieces than so many digits can count. */
const DIGITS = 7;

/** They are filed under a random name and not under the object's id, so that a move of its script leaves them alone. */
export class StoredPieces {
  readonly name: string;
  /** The length of all the pieces, as `ScriptLog.write` counts it. */
  bytes = 0;
  private readonly journal: Journal;
  private count = 0;
  private staged: Piece[] = [];

  constructor(journal: Journal, name = randomBytes(NAME_BYTES).toString("base64url")) {
    this.journal = journal;
    this.name = name;
  }

  /** Takes one read of the store, and waits for no commit. */
  static async read(journal: Journal, name: string): Promise<{ stored: StoredPieces; pieces: Piece[] }> {
    const stored = new StoredPieces(journal, name);
    const found = await journal.scanLatest<Piece>("pieces", name);
    const pieces = found.map(([, piece]) => piece);
    stored.count = found.length === 0 ? 0 : Number(found.at(-1)?.[0].slice(name.length)) + 1;
    for (const { bytes } of pieces) stored.bytes += bytes.length;
    return { stored, pieces };
  }

  /** For a piece that is of no use without the next, and so is stored with that one. */
  stage(piece: Piece): void {
    if (piece.whole) this.staged = [];
    this.staged.push(piece);
  }

  /** A whole piece takes the place of all the others, in the same commit. Gives how many bytes are put. */
  put(last: Piece): number {
    this.stage(last);
    const pieces = this.staged.splice(0);
    if (pieces[0]?.whole) this.clear();
    const before = this.bytes;
    for (const piece of pieces) {
      this.journal.put("pieces", this.keyOf(this.count++), piece);
      this.bytes += piece.bytes.length;
    }
    return this.bytes - before;
  }

  /** The next piece must be whole. */
  clear(): void {
    for (let place = 0; place < this.count; place++) this.journal.delete("pieces", this.keyOf(place));
    this.count = this.bytes = this.staged.length = 0;
  }

  private keyOf(place: number): string {
    return this.name + String(place).padStart(DIGITS, "0");
  }
}
