// Waits ten minutes for a player to come back after a restart, and tells them if their conversation was lost meanwhile.

import type { Cause } from "../../src/protocol/messages.ts";
import type { Cancel } from "../../src/runtime/clock.ts";
import type { Host } from "./host.ts";
import { IDLE_MS } from "./questions.ts";

interface AbsenceHost extends Host {
  readonly lifeCycle: { readonly suspended: boolean };
  /** Ends what was being kept for the player. */
  abandonWork(): void;
}

export class Absence {
  private readonly player: AbsenceHost;
  private cancel: Cancel | undefined;
  /** Whether they have yet to hear that a conversation was lost. */
  cutShort = false;

  constructor(player: AbsenceHost) {
    this.player = player;
  }

  get isAwaited(): boolean {
    return this.cancel !== undefined;
  }

  begin(cutShort: boolean): void {
    const { player } = this;
    this.cutShort = cutShort;
    player.noteUnderWay();
    this.cancel ??= player.world.clock.after(IDLE_MS, () => {
      this.end();
      if (!player.presence.online) player.abandonWork();
    });
  }

  /** Gives whether they have yet to hear that a conversation was lost. */
  end(): boolean {
    const { cutShort } = this;
    if (this.cancel) this.player.noteUnderWay();
    this.cancel?.();
    this.cancel = undefined;
    this.cutShort = false;
    return cutShort;
  }

  /** Says that their conversation is lost, now or when they come back. */
  tellCutShort(cause: Cause): void {
    const { world, id, presence } = this.player;
    const later = (): void => {
      if (!this.player.lifeCycle.suspended) this.begin(true);
    };
    const text = world.text.phrase("conversation-cut-short");
    // A session on another node may have closed already.
    if (presence.session) world.router.ask(id, presence.session, { type: "output", text }, cause).catch(later);
    else later();
  }

  /** They have a session again, and have been shown the room. */
  welcomeBack(cause: Cause): void {
    if (this.end()) this.player.tell(this.player.world.text.phrase("conversation-cut-short"), cause);
  }

  /** They have come from another node, and never lost their session. */
  carryOn(lostQuestion: boolean, cause: Cause): void {
    if (this.end() || lostQuestion) this.tellCutShort(cause);
  }
}
