// The columns by which a zone's records are found, and the queries over them.

import type { QueryConfig } from "pg";
import type { ActorId } from "../protocol/ids.ts";
import type { Collection, Write } from "../protocol/store.ts";
import type { Place } from "../protocol/world.ts";
import { isCopied, isMovable, type Remains, type Zone, zoneOfId } from "../protocol/zones.ts";
import { decodeRecord } from "../runtime/records.ts";

/** Each is null where it does not apply, which keeps the record out of that index. */
export interface ZoneColumns {
  /** A place's parent, or a timer's actor. */
  readonly holder?: Buffer | undefined;
  /** Set unless the holder is movable, so that a crossing rewrites nothing that is carried. */
  readonly zone?: Buffer | undefined;
  readonly pin?: Buffer | undefined;
  readonly gold?: number | undefined;
  readonly copied?: true | undefined;
}

export const ZONED: readonly Collection[] = ["places", "timers", "remains"];

function bytesOf(text: string | null | undefined): Buffer | undefined {
  return typeof text === "string" ? Buffer.from(text) : undefined;
}

export function zoneColumnsOf({ collection, key, value }: Write): ZoneColumns {
  if (!value) return {};
  const zoneAround = (id: ActorId): Buffer | undefined => (isMovable(id) ? undefined : bytesOf(zoneOfId(id)));
  if (collection === "remains") return { zone: bytesOf(decodeRecord<Remains>(collection, key, value).zone) };
  if (collection === "timers") {
    const { actor } = decodeRecord<{ actor: ActorId }>(collection, key, value);
    return { holder: bytesOf(actor), zone: zoneAround(actor) };
  }
  const place = decodeRecord<Place>(collection, key, value);
  const { id, parent, pin, gold } = place;
  const copied = isCopied(place) || undefined;
  return {
    holder: bytesOf(parent),
    zone: zoneAround(parent ?? id),
    pin: bytesOf(pin),
    gold: gold || undefined,
    copied,
  };
}

export interface RecordRow {
  readonly collection: Collection;
  readonly key: Uint8Array;
  readonly value: Uint8Array;
}

const SELECT = "SELECT collection, key, value, holder FROM mummer.records";

/** OFFSET keeps the planner to one lookup in the index for each row, whatever it guesses of the table's size. */
function recursively(first: string, next: string): string {
  return `WITH RECURSIVE found AS (
      ${first} UNION SELECT next.* FROM found, LATERAL (${SELECT} WHERE ${next} OFFSET 0) AS next)
    SELECT collection, key, value FROM found`;
}

const INWARDS = "found.collection = 'places' AND holder = found.key";

/** The places or remains of these, and the places of all that holds them. */
export function placesAround(ids: readonly ActorId[]): QueryConfig {
  const own = `${SELECT} WHERE collection IN ('places', 'remains') AND sha256(key) = sha256(id) OFFSET 0`;
  const text = recursively(
    `SELECT own.* FROM unnest($1::bytea[]) AS id, LATERAL (${own}) AS own`,
    "collection = 'places' AND sha256(key) = sha256(found.holder)",
  );
  return { name: "around", text, values: [ids.map(bytesOf)] };
}

/** The places of its contents, and its timers. */
export function recordsIn(holder: ActorId): QueryConfig {
  return { name: "in", text: `${SELECT} WHERE holder = $1`, values: [bytesOf(holder)] };
}

/** The same for all that it holds, however deep. */
export function allRecordsIn(holder: ActorId): QueryConfig {
  return { name: "all in", text: recursively(`${SELECT} WHERE holder = $1`, INWARDS), values: [bytesOf(holder)] };
}

export function recordsOfZones(zones: readonly Zone[]): QueryConfig {
  const text = recursively(`${SELECT} WHERE zone = ANY ($1) OR pin = ANY ($1)`, INWARDS);
  return { text, values: [zones.map(bytesOf)] };
}

/** The places and timers whose records hold any of these texts. It goes through them all. */
export function recordsMentioning(texts: readonly string[]): QueryConfig {
  const text = `${SELECT} WHERE collection IN ('places', 'timers')
    AND EXISTS (SELECT FROM unnest($1::bytea[]) AS text WHERE position(text IN value) > 0)`;
  return { text, values: [texts.map(bytesOf)] };
}

export const COPIED_PLACES: QueryConfig = { text: `${SELECT} WHERE copied` };

export const ZONE_NAMES: QueryConfig = {
  text: `SELECT zone FROM mummer.records WHERE zone IS NOT NULL
    UNION SELECT pin FROM mummer.records WHERE pin IS NOT NULL`,
};

export function goldApartFrom(ids: readonly ActorId[]): QueryConfig {
  const text = "SELECT coalesce(sum(gold), 0) AS gold FROM mummer.records WHERE gold IS NOT NULL AND key <> ALL ($1)";
  return { text, values: [ids.map(bytesOf)] };
}

export const LAST_LEDGER_PAGE: QueryConfig = {
  text: "SELECT key FROM mummer.records WHERE collection = 'ledger' ORDER BY substr(key, 1, 200) DESC LIMIT 1",
};
