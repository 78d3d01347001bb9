// Walks in and out among things that hold one another.

import { type ActorId, isPlayer, isRoom, workbenchUser } from "../protocol/ids.ts";
import type { Place } from "../protocol/world.ts";

export const NOTHING: ReadonlySet<Place> = new Set();

export abstract class PlaceTree {
  abstract get(id: ActorId): Place | undefined;

  /** In order of arrival. */
  abstract contents(holder: ActorId): ReadonlySet<Place>;

  /** The players who are in the game. One who is logged out keeps their place, but is not among its contents. */
  abstract get online(): ReadonlySet<ActorId>;

  /**
   * How many places are in memory. No walk takes more steps, since in a cluster records of different ages can show two
   * things inside each other for a moment.
   */
  protected abstract get known(): number;

  /** Contents, and their contents in turn, where `opens` allows. */
  everythingIn(holder: ActorId, opens: (inner: Place) => boolean = () => true): Place[] {
    const found = [...this.contents(holder)];
    for (const place of found) {
      if (found.length > this.known) break;
      if (opens(place)) for (const inner of this.contents(place.id)) found.push(inner);
    }
    return found;
  }

  /** The thing itself and each holder around it, from the inside out. */
  outwards(id: ActorId): ActorId[] {
    const chain = [id];
    for (let at = this.get(id)?.parent; at && chain.length <= this.known; at = this.get(at)?.parent) chain.push(at);
    return chain;
  }

  /** The player who is this, or carries it. */
  carrierOf(id: ActorId): ActorId | undefined {
    return this.outwards(id).find(isPlayer);
  }

  /** The nearest enclosing room. There is none for a player who is logged out, or for what they carry. */
  roomOf(id: ActorId): ActorId | undefined {
    let at = workbenchUser(id) ?? id;
    let place = this.get(at);
    for (let depth = 0; place?.parent; place = this.get(at)) {
      if ((isPlayer(at) && !this.online.has(at)) || depth++ > this.known) return undefined;
      at = place.parent;
    }
    return place || isRoom(at) ? at : undefined;
  }
}
