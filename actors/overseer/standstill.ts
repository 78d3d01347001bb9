// Suspends the actors of scripts that are being moved, and keeps their messages until they have their new ids.

import { Holding } from "../../src/cluster/holding.ts";
import type { Letter } from "../../src/cluster/letter.ts";
import { Refusal } from "../../src/protocol/errors.ts";
import { type ActorId, scriptKind } from "../../src/protocol/ids.ts";
import type { MessageOf } from "../../src/protocol/messages.ts";
import type { MoveAttempt } from "../../src/protocol/overseer-messages.ts";
import { byPath, renamed } from "../../src/protocol/renaming.ts";
import type { Cancel } from "../../src/runtime/clock.ts";
import { rekey } from "../../src/world/rekeying.ts";
import type { World } from "../../src/world/world.ts";
import { adopt } from "../adoption.ts";
import { suspendSome } from "../restart.ts";

interface UnderWay {
  readonly attempt: MoveAttempt;
  readonly holding: Holding;
  /** The latest move before this one. */
  readonly since: number;
  readonly suspended: Promise<void>;
}

/** How often to look whether the node that asked for the standstill is still there to end it. */
const WATCH_MS = 1000;

export class Standstill {
  private readonly world: World;
  private current: UnderWay | undefined;
  private cancelWatch: Cancel | undefined;
  private lastEnd: Promise<void> = Promise.resolve();

  constructor(world: World) {
    this.world = world;
  }

  begin({ attempt, moves }: MessageOf<"stand_still">): Promise<void> {
    const { router, library } = this.world;
    if (this.current) throw new Refusal("Another move is under way. Try again in a moment.");
    const includes = this.concerned(new Set(moves.flat()));
    const passing = new WeakSet<object>();
    const deliver = (letter: Letter): void => {
      passing.add("to" in letter ? letter.envelope : letter.reply);
      if ("to" in letter) router.relayHere(letter.to, letter.envelope);
      else router.replyHere(letter.caller, letter.reply);
    };
    const holding = new Holding({ includes, calls: router.calls, hasTaker: () => true, deliver });
    router.detainer = {
      takeMessage: (to, envelope) => includes(to) && !passing.has(envelope) && holding.take({ to, envelope }),
      takeReply: (caller, reply) => includes(caller.from) && !passing.has(reply) && holding.take({ caller, reply }),
    };
    this.current = { attempt, holding, since: library.moves.latest, suspended: this.suspend(holding, includes) };
    this.watch(attempt);
    return this.current.suspended;
  }

  /** Whether or not the move was made. */
  end(attempt: MoveAttempt): Promise<void> {
    this.lastEnd = this.lastEnd.then(() => this.release(attempt)).catch(this.world.scheduler.onFault);
    return this.lastEnd;
  }

  /** An instance keeps its own record, so one that names a moved room must stand still too. */
  private concerned(paths: ReadonlySet<string>): (id: ActorId) => boolean {
    const mark = byPath((path) => (paths.has(path) ? "" : path));
    const naming = [...this.world.instances.all()].filter((instance) => renamed(instance, mark) !== instance);
    const instances = new Set(naming.map(({ id }) => id));
    return (id) => mark(id) !== id || (scriptKind(id) === "fieldset" && instances.has(id));
  }

  private async suspend(holding: Holding, includes: (id: ActorId) => boolean): Promise<void> {
    const { world } = this;
    await suspendSome(world, {
      includes,
      unblock: () => holding.unblock(),
      keepStep: async () => false,
      seal: () => holding.seal(),
    });
    for (const { id } of world.router.awake()) if (includes(id)) world.router.detach(id);
  }

  private async release({ node, number }: MoveAttempt): Promise<void> {
    const { world, current } = this;
    const { router, library, journal, nodes } = world;
    if (current?.attempt.node !== node || current.attempt.number !== number) return;
    this.cancelWatch?.();
    await current.suspended.catch(() => {});
    const rename = library.moves.since(current.since);
    // This node may have made something under an old id just before it learnt of the move.
    if (node !== nodes.id && library.moves.latest !== current.since)
      await journal.exclusive(() => rekey(world, rename));
    router.detainer = this.current = undefined;
    const adopted = adopt(world, (id) => current.holding.includes(id) && router.hosts(id));
    for (const letter of renamed(current.holding.held, rename)) {
      if ("to" in letter) router.relay(letter.to, letter.envelope);
      else router.reply(letter.caller, letter.reply);
    }
    adopted.catch(world.scheduler.onFault);
  }

  private watch(attempt: MoveAttempt): void {
    const { clock, nodes } = this.world;
    this.cancelWatch = clock.after(WATCH_MS, () => {
      if (nodes.list().some(({ id }) => id === attempt.node)) this.watch(attempt);
      else void this.end(attempt);
    });
  }
}
