// A record as the bytes that a store keeps.

import { Packr } from "msgpackr";
import { Refusal } from "../protocol/errors.ts";

// Plain maps and no shared structures, so that each record decodes on its own.
const codec = new Packr({ useRecords: false, mapsAsObjects: true, copyBuffers: true, variableMapSize: true });

const LARGE_BYTES = 256 * 1024;
const FRESH_BUFFER_BYTES = 8192;

export class DamagedRecord extends Refusal {}

/** Gives a view of a buffer that is shared out, and never written over. */
export function encodeRecord(record: object): Uint8Array {
  const bytes = codec.pack(record);
  // The buffer has grown to four times this record's size, and would be kept until it was full.
  if (bytes.length > LARGE_BYTES) codec.useBuffer(Buffer.allocUnsafeSlow(FRESH_BUFFER_BYTES));
  return bytes;
}

export function decodeRecord<T>(collection: string, key: string, bytes: Uint8Array): T {
  try {
    return codec.unpack(bytes) as T;
  } catch {
    throw damagedRecord(collection, key);
  }
}

/** For several encodings, one after another. */
export function decodeEach<T>(collection: string, key: string, bytes: Uint8Array): T[] {
  try {
    return codec.unpackMultiple(bytes) as T[];
  } catch {
    throw damagedRecord(collection, key);
  }
}

export function damagedRecord(collection: string, key: string): DamagedRecord {
  return new DamagedRecord(
    `The saved world is damaged: the record ${JSON.stringify(key)} in ${collection} cannot be read. ` +
      "Bring back a backup, with `mummer restore FILE` or pg_restore.",
  );
}
