// Reads the records of zones from PostgreSQL, at once. The node's thread stands still for each read.

import type { QueryConfig } from "pg";
import type { ActorId } from "../protocol/ids.ts";
import type { PlaceRecord } from "../protocol/world.ts";
import type { Remains } from "../protocol/zones.ts";
import { decodeRecord } from "../runtime/records.ts";
import type { Timer } from "../runtime/timers.ts";
import type { BlockingReader } from "../store/blocking-reader.ts";
import { goldApartFrom, LAST_LEDGER_PAGE, type RecordRow } from "../store/postgres-zones.ts";

export interface ZoneRecords {
  readonly places: PlaceRecord[];
  readonly timers: Timer[];
  readonly remains: Remains[];
}

function textOf(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString();
}

export function recordsFrom(rows: readonly RecordRow[]): ZoneRecords {
  const of = <T>(wanted: keyof ZoneRecords): T[] =>
    rows
      .filter(({ collection }) => collection === wanted)
      .map(({ key, value }) => decodeRecord<T>(wanted, textOf(key), value));
  return { places: of("places"), timers: of("timers"), remains: of("remains") };
}

export class ZoneStore {
  private readonly reader: BlockingReader;

  constructor(reader: BlockingReader) {
    this.reader = reader;
  }

  read(query: QueryConfig): ZoneRecords {
    return recordsFrom(this.reader.query<RecordRow>(query));
  }

  goldApartFrom(ids: readonly ActorId[]): number {
    return this.reader.query<{ gold: number }>(goldApartFrom(ids))[0]?.gold ?? 0;
  }

  /** The key of the ledger's latest page. */
  lastPage(): string | undefined {
    return this.reader.query<{ key: Uint8Array }>(LAST_LEDGER_PAGE).map(({ key }) => textOf(key))[0];
  }
}
