// The one task that has called `busy()` for this player.

import type { Cause, Envelope, MessageOf } from "../../src/protocol/messages.ts";
import { type Rename, renamed } from "../../src/protocol/renaming.ts";
import type { SavedActivity } from "../../src/protocol/saved-player.ts";
import { ignoreCallFailure } from "../../src/world/hooks.ts";
import type { Absence } from "./absence.ts";
import type { Host } from "./host.ts";

type ActivityHost = Host & { readonly absence: Absence };

const PATIENCE_MS = 250;

export class Activity {
  private readonly player: ActivityHost;
  private current: SavedActivity | undefined;

  constructor(player: ActivityHost) {
    this.player = player;
  }

  begin({ from, message: { task, thread }, cause }: Envelope<MessageOf<"busy">>): void {
    if (this.current?.actor !== from || this.current.task !== task) void this.interrupt(cause);
    this.current = { actor: from, task, thread };
    this.player.noteUnderWay();
    if (!this.player.presence.online && !this.player.absence.isAwaited) void this.interrupt(cause);
  }

  rename(rename: Rename): void {
    this.current = renamed(this.current, rename);
  }

  save(): SavedActivity | null {
    return this.current ?? null;
  }

  restore(saved: SavedActivity): void {
    this.current = saved;
  }

  /** What the activity itself did, such as a move or a blow, does not end it. Resolves once its `finally` has spoken. */
  interrupt(cause: Cause, byThread?: string): Promise<unknown> | undefined {
    const { current, player } = this;
    if (!current || current.thread === byThread) return undefined;
    this.current = undefined;
    player.noteUnderWay();
    const { router } = player.world;
    if (!router.mayBeAwake(current.actor)) return undefined;
    const message = { type: "abort", task: current.task, thoroughly: true } as const;
    return router.ask(player.id, current.actor, message, cause, { deadlineMs: PATIENCE_MS }).catch(ignoreCallFailure);
  }
}
