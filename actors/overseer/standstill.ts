// Suspends the actors of scripts that are being moved, and keeps their messages until they have their new ids.

import { Holding } from "../../src/cluster/holding.ts";
import { Refusal } from "../../src/protocol/errors.ts";
import { type ActorId, isPlayer, scriptKind } from "../../src/protocol/ids.ts";
import type { MessageOf } from "../../src/protocol/messages.ts";
import type { MoveAttempt } from "../../src/protocol/overseer-messages.ts";
import { byPath, renamed } from "../../src/protocol/renaming.ts";
import type { Cancel } from "../../src/runtime/clock.ts";
import { Grace } from "../../src/runtime/grace.ts";
import type { Letter } from "../../src/runtime/letter.ts";
import type { Mailbox } from "../../src/runtime/mailbox.ts";
import { rekey } from "../../src/world/rekeying.ts";
import type { World } from "../../src/world/world.ts";
import { adopt } from "../adoption.ts";
import { suspendSome } from "../restart.ts";

interface UnderWay {
  readonly attempt: MoveAttempt;
  readonly includes: (id: ActorId) => boolean;
  /** The latest move before this one. */
  readonly since: number;
  /** What players in the rooms have typed meanwhile. */
  readonly input: Letter[];
  holding?: Holding;
  suspended?: Promise<void>;
}

/** How long a slow command may hold up a move. */
const COMMAND_MS = 1000;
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

  /** A command that ran across the move would go on with its room's old id, and find nothing there. */
  holdInput({ attempt, paths, mover }: MessageOf<"hold_input">): Promise<void> {
    const { router, library, places } = this.world;
    if (this.current) throw new Refusal("Another move is under way. Try again in a moment.");
    const includes = this.concerned(new Set(paths));
    const current: UnderWay = { attempt, includes, since: library.moves.latest, input: [] };
    const isInside = (id: ActorId): boolean => isPlayer(id) && id !== mover && includes(places.roomOf(id) ?? "");
    router.detainer = {
      takeMessage: (to, envelope) =>
        envelope.message.type === "input" && isInside(to) && current.input.push({ to, envelope }) > 0,
      takeReply: () => false,
      isSealedOff: () => false,
    };
    this.current = current;
    this.watch(attempt);
    const isTyping = ({ id, hasUnopened, engineWork }: Mailbox): boolean =>
      (hasUnopened || engineWork > 0) && isInside(id);
    return new Grace(COMMAND_MS).until(() => ![...router.awake()].some(isTyping));
  }

  begin(attempt: MoveAttempt): Promise<void> {
    const { router } = this.world;
    const [current, ofInput] = [this.underWay(attempt), router.detainer];
    if (!current || !ofInput) throw new Refusal("A node has just joined or left. Try again.");
    const { includes } = current;
    const passing = new WeakSet<object>();
    const deliver = (letter: Letter): void => {
      passing.add("to" in letter ? letter.envelope : letter.reply);
      if ("to" in letter) router.relayHere(letter.to, letter.envelope);
      else router.replyHere(letter.caller, letter.reply);
    };
    const holding = new Holding({ includes, calls: router.calls, hasTaker: () => true, deliver });
    router.detainer = {
      takeMessage: (to, envelope) =>
        includes(to) ? !passing.has(envelope) && holding.take({ to, envelope }) : ofInput.takeMessage(to, envelope),
      takeReply: (caller, reply) => includes(caller.from) && !passing.has(reply) && holding.take({ caller, reply }),
      isSealedOff: (id) => holding.isSealedOff(id),
    };
    current.holding = holding;
    current.suspended = this.suspend(holding, includes);
    return current.suspended;
  }

  /** Whether or not the move was made. */
  end(attempt: MoveAttempt): Promise<void> {
    this.lastEnd = this.lastEnd.then(() => this.release(attempt)).catch(this.world.scheduler.onFault);
    return this.lastEnd;
  }

  private underWay({ node, number }: MoveAttempt): UnderWay | undefined {
    const { current } = this;
    return current?.attempt.node === node && current.attempt.number === number ? current : undefined;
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

  private async release(attempt: MoveAttempt): Promise<void> {
    const { world } = this;
    const current = this.underWay(attempt);
    const { router, library, journal, nodes } = world;
    if (!current) return;
    this.cancelWatch?.();
    await current.suspended?.catch(() => {});
    const rename = library.moves.since(current.since);
    // This node may have made something under an old id just before it learnt of the move.
    if (attempt.node !== nodes.id && library.moves.latest !== current.since)
      await journal.exclusive(() => rekey(world, rename));
    router.detainer = this.current = undefined;
    const adopted = adopt(world, (id) => (current.holding?.includes(id) ?? false) && router.hosts(id));
    for (const letter of [...renamed(current.holding?.held ?? [], rename), ...current.input]) {
      if ("to" in letter) router.relay(letter.to, letter.envelope);
      else router.relayReply(letter.caller, letter.reply);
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
