// Keeps a client's health bar, clock and list of verbs in step with the player.

import { COMMANDS } from "../../src/commands/index.ts";
import type { Account } from "../../src/protocol/accounts.ts";
import { hasRole } from "../../src/protocol/accounts.ts";
import { type Cause, inBackground } from "../../src/protocol/messages.ts";
import type { SavedStatus } from "../../src/protocol/saved-player.ts";
import type { ToSession } from "../../src/protocol/session-messages.ts";
import type { Value } from "../../src/protocol/values.ts";
import { numberOf } from "../../src/protocol/values.ts";
import type { View } from "../../src/protocol/views.ts";
import { stripMarkup } from "../../src/text/markup.ts";
import type { Host } from "./host.ts";

interface StatusHost extends Host {
  readonly account: Account;
  field(key: string): Value;
  toSession(message: ToSession, cause: Cause): void;
}

export class Status {
  private readonly player: StatusHost;
  /** The name and role that the client was last told. */
  private identity: string | undefined;
  private noted: Account | undefined;
  private vitals: string | undefined;
  private hasClock = false;

  constructor(player: StatusHost) {
    this.player = player;
  }

  /** A new session knows nothing yet. */
  start(): void {
    this.identity = this.vitals = undefined;
    this.hasClock = false;
    this.noteRole();
    const { settings, text } = this.player.world;
    const label = (field: string): string => (text.has(`status-${field}`) ? text.phrase(`status-${field}`) : field);
    this.show({
      shows: "gauges",
      gauges: settings.status.map((field) => ({ field, label: stripMarkup(label(field)) })),
    });
    this.noteVitals();
  }

  save(): SavedStatus {
    const { identity, vitals, hasClock } = this;
    return { identity, vitals, hasClock };
  }

  /** The session has been told things by another node. Unless that node saved which, it is told everything again. */
  resume(saved: SavedStatus | undefined): void {
    if (!saved) this.start();
    Object.assign(this, saved ?? { hasClock: true });
    this.noteRole();
    this.noteVitals();
  }

  noteRole(): void {
    const { account } = this.player;
    if (account === this.noted && this.identity) return;
    this.noted = account;
    const { name, role } = account;
    if (`${name} ${role}` === this.identity) return;
    this.identity = `${name} ${role}`;
    const core = COMMANDS.filter((command) => hasRole(role, command.role ?? "player")).map((command) => command.name);
    const { index, text } = this.player.world;
    const english = [...core, ...index.commands.map(({ verb }) => verb)];
    const verbs = [
      ...new Set([...english, ...english.flatMap((verb) => text.words(`words-command-${verb}`)[0] ?? [])]),
    ];
    this.show({ shows: "player", name, role });
    this.show({ shows: "verbs", verbs });
  }

  noteVitals(): void {
    if (!this.player.presence.session) return;
    const vitals: Record<string, number> = {};
    for (const key of this.player.world.settings.status.flatMap((field) => [field, `max${field}`])) {
      const value = numberOf(this.player.field(key));
      if (value !== undefined && Number.isFinite(value)) vitals[key] = value;
    }
    const summary = JSON.stringify(vitals);
    if (summary !== this.vitals) this.show({ shows: "vitals", vitals });
    this.vitals = summary;
  }

  show(view: View, cause: Cause = inBackground()): void {
    if (view.shows === "clock") {
      if (view.secondsLeft === null && !this.hasClock) return;
      this.hasClock = view.secondsLeft !== null;
    }
    this.player.toSession({ type: "view", view }, cause);
  }
}
