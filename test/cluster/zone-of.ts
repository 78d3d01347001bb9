// Where an actor must run, worked out from stored records alone.

import { isMovable, zoneOfId } from "../../src/protocol/zones.ts";

/** `places` has the records by id. */
export function zoneOf(places, id: string): string {
  const place = isMovable(id) ? places[id] : undefined;
  return place ? (place.pin ?? zoneOf(places, place.parent)) : zoneOfId(id);
}
