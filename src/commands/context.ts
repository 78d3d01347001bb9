// One command in progress, and what it may ask of the player who typed it.

import type { Account } from "../protocol/accounts.ts";
import { hasRole } from "../protocol/accounts.ts";
import type { DebuggerState, StopReport } from "../protocol/debugging.ts";
import { Refusal, withoutSetting } from "../protocol/errors.ts";
import type { ActorId } from "../protocol/ids.ts";
import type { Source } from "../protocol/ledger.ts";
import type { Cause, Message, ReplyTo } from "../protocol/messages.ts";
import type { Tier } from "../protocol/object-messages.ts";
import type { Prompt } from "../protocol/session-messages.ts";
import type { Value } from "../protocol/values.ts";
import type { RoomView, View } from "../protocol/views.ts";
import type { Exit } from "../protocol/world.ts";
import { CallFailure, type CallOptions } from "../runtime/calls.ts";
import type { Variables } from "../text/catalogue.ts";
import type { Mover } from "../world/moving.ts";
import type { Place } from "../world/places.ts";
import { sentence, tellRoom } from "../world/speech.ts";
import { inSight } from "../world/veils.ts";
import type { World } from "../world/world.ts";

/** The player's actor, as commands see it. */
export interface Typist {
  readonly world: World;
  readonly id: ActorId;
  readonly account: Account;
  /** Whether the client that sent the last line has an editor of its own. */
  readonly hasEditor: boolean;
  /** Whether the player is shown what their scripts print. */
  followsLog: boolean;
  /** The last command typed, unless it was one that no script may run. */
  lastLine: string | undefined;
  readonly presence: { readonly session: ActorId | undefined; leave(farewell: string, cause: Cause): Promise<void> };
  readonly conversation: { breakOff(text: string, cause: Cause): boolean; leaveBuilder(cause: Cause): void };
  readonly record: { read(tier: Tier, space: string, key: string): Value | undefined };
  readonly sight: { seeRoom(room: ActorId, title: string, exits: readonly Exit[]): RoomView | undefined };
  readonly screens: { renderRoom(describe: () => Value, cause: Cause): Promise<string | undefined> | undefined };
  readonly status: { show(view: View, cause: Cause): void };
  readonly debugger: {
    readonly state: DebuggerState;
    readonly stop: StopReport | null;
    /** The place, in the stop's frames, of the one that `locals` and `eval` use. */
    frame: number;
    setStop(stop: StopReport | null, cause: Cause): void;
    showState(cause: Cause): void;
  };
  /** Each of these gives a plugin's text, and is undefined at once if there is no plugin to ask. */
  checkVeil(cause: Cause): Promise<string | undefined> | undefined;
  checkGuards(verb: () => string, cause: Cause): Promise<string | undefined> | undefined;
  field(key: string): Value;
  setFields(fields: readonly (readonly [string, Value])[], source: Source): void;
  tell(text: string, cause: Cause, view?: View): void;
  interact(interaction: Interaction | undefined): void;
  turnTo(command: Cause | undefined): void;
  isLatest(command: Cause): boolean;
}

/** Something that takes a player's next lines in place of the command parser, such as an editor. */
export interface Interaction {
  /** Read again after each line. */
  readonly prompt: Prompt;
  /** It ends by calling `player.interact(undefined)`. */
  take(context: CommandContext, line: string): Promise<void> | void;
  /** A line was too long and never arrived. */
  lineLost?(): void;
}

export class CommandContext implements Mover {
  readonly player: Typist;
  readonly world: World;
  readonly id: ActorId;
  readonly cause: Cause;
  /** Lets the player's next line start, though this one has not finished. */
  readonly release: () => void;

  constructor(player: Typist, cause: Cause, release: () => void) {
    this.player = player;
    this.world = player.world;
    this.id = player.id;
    this.cause = cause;
    this.release = release;
  }

  /** A Refusal thrown by the work is shown to the player. Resolves when the work ends or lets go. */
  static run(player: Typist, cause: Cause, work: (context: CommandContext) => Promise<void>): Promise<void> {
    return new Promise((resolve, reject) => {
      const context = new CommandContext(player, cause, resolve);
      work(context).then(resolve, (error: unknown) => {
        if (error instanceof Refusal) resolve(context.explain(error));
        else reject(error);
      });
    });
  }

  get name(): string {
    return this.player.account.name;
  }

  get room(): ActorId {
    return this.world.places.get(this.id)?.parent ?? this.world.settings.start;
  }

  get carried(): Place[] {
    return [...this.world.places.contents(this.id)];
  }

  /** Everything that the player can see in the room, but for themselves. */
  get around(): Place[] {
    const self = this.world.places.get(this.id);
    return [...inSight(this.world, this.id, this.room)].filter((place) => place !== self);
  }

  /** For calls to scripts: one that sleeps or asks a question does not hold up the player's next line. */
  get patience(): CallOptions {
    return {
      onParked: (): boolean => {
        this.release();
        return false;
      },
    };
  }

  /** The same command, now that the player has chosen to use this thing, which may therefore answer. */
  using(thing: ActorId): CommandContext {
    if (!this.player.isLatest(this.cause)) return this;
    const { logins, clock } = this.world;
    const using = this.world.ownerOf(thing);
    logins.beginUse(this.id, using, clock.now());
    return new CommandContext(this.player, { ...this.cause, using }, this.release);
  }

  phrase(key: string, variables?: Variables): string {
    return this.world.text.phrase(key, variables);
  }

  /** For a command to throw. */
  refusal(key: string, variables?: Variables): Refusal {
    return new Refusal(this.phrase(key, variables));
  }

  tell(text: string): void {
    this.player.tell(text, this.cause);
  }

  /** To the others in the room. */
  tellOthers(text: string, ...except: ActorId[]): void {
    tellRoom(this, this.room, text, this.id, ...except);
  }

  ask<M extends Message>(to: ActorId, message: M, options?: CallOptions): Promise<ReplyTo<M>> {
    return this.world.router.ask(this.id, to, message, this.cause, options);
  }

  private explain(refusal: Refusal): void {
    switch (refusal instanceof CallFailure ? refusal.reason : undefined) {
      // The script's object has apologised, or the player broke it off.
      case "error":
      case "ended":
        break;
      case "deadline":
        this.tell(this.phrase("command-slow"));
        break;
      case "gone":
        this.tell(this.phrase("thing-gone"));
        break;
      case "refused":
        this.tell(this.phrase("command-broken"));
        break;
      case undefined:
        this.tell(
          sentence(hasRole(this.player.account.role, "builder") ? refusal.message : withoutSetting(refusal.message)),
        );
    }
  }
}
