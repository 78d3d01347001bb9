// What every part of a player needs of the whole. Each part adds what else it needs.

import type { ActorId } from "../../src/protocol/ids.ts";
import type { Cause } from "../../src/protocol/messages.ts";
import type { World } from "../../src/world/world.ts";

export interface Host {
  readonly world: World;
  readonly id: ActorId;
  readonly presence: { readonly session: ActorId | undefined; readonly online: boolean };
  tell(text: string, cause: Cause): void;
  noteUnderWay(): void;
}
