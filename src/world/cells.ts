// Virtual rooms, or cells: the rooms `PATH@KEY` of a script that declares `set_virtual`.

import type { ActorId, Owner } from "../protocol/ids.ts";
import type { Blueprint } from "./blueprint.ts";

/** What a script makes of its keys. Asking wakes nobody and saves nothing. */
export interface Cells {
  /** Undefined if the top level fails for this key. */
  blueprint(id: ActorId): Blueprint | undefined;
  /** Why there is no such room, for its builder. Undefined if there is one. */
  whyNoRoom(id: ActorId): string | undefined;
  /** Whether the owner's untried keys pass for bare rooms until the event loop has had a turn. */
  isOutOfTime(owner: Owner): boolean;
  /** Lets go of the answers that it has remembered. */
  forget(): void;
}

/** Clears away the cells that are left empty and unchanged. */
export interface Vacancies {
  /** Hears that any actor is waking, and again if that gives it its place. */
  waking(id: ActorId): void;
  /** Hears that any object has gone to sleep. */
  slept(id: ActorId): void;
  /** Takes on the cells that were left behind by a restart, or by another node. */
  adopt(isNew: (id: ActorId) => boolean): void;
  sweep(): void;
  stop(): void;
}
