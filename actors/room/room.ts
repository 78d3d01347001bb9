// A room: an object with exits and doors.

import type { ActorId } from "../../src/protocol/ids.ts";
import { type Cause, ENGINE, type Envelope, inBackground } from "../../src/protocol/messages.ts";
import type { Card, Exit } from "../../src/protocol/world.ts";
import type { Timer } from "../../src/runtime/timers.ts";
import { DOOR_TIMER } from "../../src/world/doors.ts";
import { announceDoor } from "../../src/world/doorways.ts";
import { digestOf, exitsFrom } from "../../src/world/room-exits.ts";
import { playersIn } from "../../src/world/speech.ts";
import { WorldObject } from "../object/world-object.ts";

export class Room extends WorldObject {
  override exits(): readonly Exit[] {
    return exitsFrom(this.world, this.id, this.declared.exits, this.record.exits);
  }

  override setExits(changes: Iterable<readonly [string, ActorId | null]>): void {
    const { world, id } = this;
    for (const [direction, to] of changes) {
      if (to === (this.declared.exits.get(direction)?.to ?? null)) this.record.exits.delete(direction);
      else this.record.exits.set(direction, to);
    }
    this.record.save();
    this.refreshCard();
    // An exit that now leads elsewhere leaves the card's directions as they were.
    for (const player of playersIn(world, id))
      world.router.send(ENGINE, player, { type: "exits_changed" }, inBackground());
  }

  protected override exitsOnCard(): Pick<Card, "exits" | "exitsDigest"> {
    return {
      exits: this.exits().map((exit) => exit.direction),
      exitsDigest: digestOf(this.declared.exits, this.record.exits),
    };
  }

  protected override handle(envelope: Envelope): unknown {
    const { message } = envelope;
    const { scenario, router } = this.world;
    if (message.type === "run_scenario")
      return scenario.carryOut(router.work.stepsOf(envelope), () => router.park(envelope, "sleep"));
    if (message.type !== "link") return super.handle(envelope);
    const before = this.exits().find(({ direction }) => direction === message.direction);
    this.setExits([[message.direction, message.to]]);
    return before?.to ?? null;
  }

  protected override engineTimer(timer: Timer, cause: Cause): Promise<void> | undefined {
    const { world, id } = this;
    const exit = this.exits().find(({ direction }) => DOOR_TIMER + direction === timer.name);
    if (!exit?.door) return super.engineTimer(timer, cause);
    if (!world.doors.resetsBy(exit.door, timer.due)) return undefined;
    const { initial, name } = exit.door;
    const wasOpen = world.doors.state(exit.door) === "open";
    world.doors.set(id, exit, initial);
    const key = initial === "open" ? "doorway-swings-open" : wasOpen ? "doorway-swings-shut" : "doorway-clicks";
    const text = world.text.phrase(key, { door: name });
    announceDoor({ world, id, cause }, id, exit, text, text);
    return undefined;
  }
}
