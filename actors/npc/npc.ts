// An NPC: an object that walks, talks and can be paid.

import type { Envelope } from "../../src/protocol/messages.ts";
import { credit } from "../object/data.ts";
import { WorldObject } from "../object/world-object.ts";

export class Npc extends WorldObject {
  protected override handle(envelope: Envelope): unknown {
    const { message } = envelope;
    return message.type === "credit" ? void credit(this, message) : super.handle(envelope);
  }
}
