// Each node has one overseer. It looks at that node's actors from outside, so it answers however busy they are.

import { Refusal } from "../../src/protocol/errors.ts";
import { type Owner, WORLD } from "../../src/protocol/ids.ts";
import type { Envelope } from "../../src/protocol/messages.ts";
import type { OverseerReplies, QuotaReport, TaskReport, UsageReport } from "../../src/protocol/overseer-messages.ts";
import { totalled } from "../../src/protocol/overseer-messages.ts";
import type { Mailbox, Recipient } from "../../src/runtime/mailbox.ts";
import { governs } from "../../src/world/authority.ts";
import type { World } from "../../src/world/world.ts";
import { WorldObject } from "../object/world-object.ts";
import type { ScriptTask } from "../script/task.ts";
import { inspection } from "./inspection.ts";
import { Standstill } from "./standstill.ts";

const HEAVIEST = 10;

export class Overseer implements Recipient {
  private readonly world: World;
  private readonly onShutdown: () => void;
  private readonly standstill: Standstill;

  constructor(world: World, onShutdown: () => void) {
    this.world = world;
    this.onShutdown = onShutdown;
    this.standstill = new Standstill(world);
  }

  receive({ message }: Envelope): unknown {
    switch (message.type) {
      case "list_tasks":
        return this.governed(message.owner)
          .filter(([{ id }]) => id === (message.of ?? id))
          .flatMap(([object]) => object.lifeCycle.currentOrRetired?.tasks().map(reportOf) ?? []);
      case "list_usage":
        return this.usage(message.owner);
      case "inspect": {
        const [object, mailbox] = this.governed(message.owner).find(([{ id }]) => id === message.id) ?? [];
        return object && mailbox ? inspection(object, mailbox.depth) : null;
      }
      case "keep_report":
        return this.world.reports.keep(this.world.ownerOf(message.report.actor), message.report);
      case "hold_input":
        return this.standstill.holdInput(message);
      case "stand_still":
        return this.standstill.begin(message.attempt);
      case "go_on":
        return this.standstill.end(message.attempt);
      case "shut_down":
        return this.onShutdown();
      default:
        throw new Refusal(`a node does not answer ${message.type}`);
    }
  }

  trySleep(): boolean {
    return false;
  }

  private governed(owner: Owner): [WorldObject, Mailbox][] {
    const found: [WorldObject, Mailbox][] = [];
    for (const mailbox of this.world.router.awake()) {
      if (mailbox.recipient instanceof WorldObject && governs(this.world, owner, mailbox.id))
        found.push([mailbox.recipient, mailbox]);
    }
    return found;
  }

  private usage(owner: Owner): OverseerReplies["list_usage"] {
    const all = this.governed(owner).map(([{ id, lifeCycle }, { depth }]) => {
      const script = lifeCycle.currentOrRetired;
      const tasks = script?.tasks().length ?? 0;
      return { actor: id, cpuMs: script?.cpuMs ?? 0, bytes: script?.memory.bytes ?? 0, tasks, messages: depth };
    });
    const heaviest = (key: "cpuMs" | "bytes"): UsageReport[] => all.sort((a, b) => b[key] - a[key]).slice(0, HEAVIEST);
    return {
      actors: [...new Set([...heaviest("cpuMs"), ...heaviest("bytes")])],
      owners: totalled(all.map((usage) => ({ ...usage, actor: this.world.ownerOf(usage.actor) }))),
      quotas: (owner === WORLD ? this.world.quotas.owners() : [owner]).flatMap((builder) => this.quotasOf(builder)),
    };
  }

  private quotasOf(owner: Owner): QuotaReport[] {
    const { quotas, library } = this.world;
    if (owner === WORLD) return [];
    const history = { limit: "builder_script_bytes", held: library.historyBytes(owner) } as const;
    return [...quotas.usage(owner), history].map((usage) => ({ ...usage, owner }));
  }
}

function reportOf({ number, id, spec, waitingFor, startedAt, fiber }: ScriptTask): TaskReport {
  const at = fiber.traceback().find((line) => /^(\/|eval)/.test(line));
  return { number, actor: id, label: spec.label, waitingFor, startedAt, at };
}
