// MCCP2: after a marker, all that the server sends is one zlib stream.

import { constants, deflateRawSync } from "node:zlib";
import { subnegotiation } from "../codes.ts";
import type { TelnetOption } from "../option.ts";

export const mccp2: TelnetOption = {
  code: 86,
  ours: "open",
  settled(enabled, { terminal }): void {
    terminal.takesCompression = enabled;
  },
};

const ZLIB_HEADER = "\x78\x9c";
const EMPTY_LAST_BLOCK = "\x03\x00";
const HISTORY_BYTES = 2048;
const ADLER_MODULUS = 65521;
const DEFLATING = { finishFlush: constants.Z_SYNC_FLUSH, windowBits: 12, memLevel: 4, chunkSize: 1024 };

/**
 * Deflates each batch by itself, with what went before as its dictionary. Node's zlib streams would keep their
 * tables for every idle client, and make output wait in the thread pool behind password hashes.
 */
export class Compressor {
  static readonly START = subnegotiation(mccp2.code, "") + ZLIB_HEADER;
  private history = Buffer.alloc(0);
  // The two halves of the stream's Adler-32 checksum.
  private low = 1;
  private high = 0;

  compress(bytes: string): string {
    const batch = Buffer.from(bytes, "latin1");
    const deflated = deflateRawSync(batch, { ...DEFLATING, dictionary: this.history });
    this.history = Buffer.concat([this.history, batch.subarray(-HISTORY_BYTES)]).subarray(-HISTORY_BYTES);
    for (const byte of batch) {
      this.low = (this.low + byte) % ADLER_MODULUS;
      this.high = (this.high + this.low) % ADLER_MODULUS;
    }
    return deflated.toString("latin1");
  }

  /** What follows these bytes is plain again. */
  end(): string {
    const { high, low } = this;
    return EMPTY_LAST_BLOCK + String.fromCharCode(high >> 8, high & 0xff, low >> 8, low & 0xff);
  }
}
