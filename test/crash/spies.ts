// Reaches into the engine, to hear what it says, to cut commits as often as can be, and to take chance out of it.

import crypto from "node:crypto";
import { syncBuiltinESMExports } from "node:module";
import { LifeCycle } from "../../actors/object/life-cycle.ts";
import { WorldObject } from "../../actors/object/world-object.ts";
import { Player } from "../../actors/player/player.ts";
import { Presence } from "../../actors/player/presence.ts";
import { Script } from "../../actors/script/script.ts";
import { ScriptTask, type TaskSpec } from "../../actors/script/task.ts";
import { errorLog } from "../../src/cli/play/stage.ts";
import type { ActorId } from "../../src/protocol/ids.ts";
import type { Cause, Envelope, Message } from "../../src/protocol/messages.ts";
import type { ToSession } from "../../src/protocol/session-messages.ts";
import { Grace } from "../../src/runtime/grace.ts";
import { Router } from "../../src/runtime/router.ts";
import { Scheduler } from "../../src/runtime/scheduler.ts";
import { Ticker } from "../../src/runtime/ticker.ts";
import { Blueprints } from "../../src/sdk/blueprints.ts";
import { Engine, type EngineOptions } from "../../src/server/engine.ts";
import { Places } from "../../src/world/places.ts";
import { Ticking } from "../../src/world/ticking.ts";
import { keepOrder, type Orderer } from "./order.ts";
import { shortenStarts } from "./quick-starts.ts";
import { wrapper } from "./wrapper.ts";

/** Whoever is running a world now. There is one at a time. */
export interface Observer extends Orderer {
  /** `speaker` is given for a script's text. */
  told(player: ActorId, text: string, cause: Cause, speaker?: string): void;
  attaching(player: ActorId, cause: Cause): void;
  leaving(player: ActorId): void;
  logged(text: string): void;
  skipsVeil(player: ActorId, cause: Cause): boolean;
  /** An object is opening a tick, with these `every_ticks` set, and those still waiting from their last run. */
  openedTick(id: ActorId, set: readonly string[], waiting: readonly string[]): void;
  made(id: ActorId, holder: ActorId | null): void;
  /** Gives a script's next random number. */
  draw(drawer: string, fresh: () => number): number;
  /** These are in [0, 1), and stand for `node:crypto`. Things' ids decide orders, so they have a stream to themselves. */
  drawForId(): number;
  entropy(): number;
  /** Moves `performance.now` on by so much, and gives it. */
  readTime(ms: number): number;
  /** Gives the tick to wait for. */
  waitsForTick(task: number, due: number, isResumed: boolean): number;
  usingTicker(ticker: Ticker): void;
  /** Gives false for a tick that came only because a start had set the ticker going. */
  isOnTheBeat(): boolean;
  /** Runs a script's top level, and makes its stock. */
  loading(load: () => unknown): unknown;
  /** A tick is about to be sent to these objects. */
  ticked(ticker: Ticker, objects: readonly ActorId[]): void;
  hadFirstTurn(id: ActorId, label: string): void;
  /** Whether this task had run already, for the tick that a crash cut short. */
  hasRun(id: ActorId, label: string): boolean;
  starting(engine: Engine, start: () => Promise<void>): Promise<void>;
}

interface SchedulerInside {
  paused: boolean;
  pumpSoon(): void;
}

/** About what the instructions between two readings of the time take on a slow machine. */
const READING_MS = 1 / 64;
const ID_BYTES = 6;

/** Gives what takes the spies away again. */
export function spyOnEngine(observer: () => Observer): () => void {
  const { wrap, unwrapAll } = wrapper();

  // Text is observed where it is sent. A player who only passes it on is not heard a second time.
  let speaker: string | undefined;
  let passingOn = false;
  wrap(ScriptTask.prototype, "speak", (task: ScriptTask, speak) => {
    const { effects } = task.turn;
    const before = effects.length;
    speak();
    for (const deliver of effects.splice(before)) {
      effects.push(() => {
        speaker = `${task.id} ${task.spec.label}`;
        deliver();
        speaker = undefined;
      });
    }
  });
  wrap(Router.prototype, "post", (_, post, to: ActorId, { message, cause }: Envelope) => {
    const text = textOf(message);
    if (text !== undefined) observer().told(to, text, cause, speaker);
    if (message.type === "boot") observer().leaving(to);
    if (message.type === "attach") observer().attaching(to, cause);
    return post();
  });
  wrap(Player.prototype, "handle", (_, handle, { message }: Envelope) => {
    passingOn = textOf(message) !== undefined;
    try {
      return handle();
    } finally {
      passingOn = false;
    }
  });
  wrap(Player.prototype, "toSession", (player: Player, send, message: ToSession, cause: Cause) => {
    const isText =
      message.type === "output" ||
      (message.type === "close" &&
        (player.presence.session || message.text !== player.world.text.phrase("login-elsewhere")));
    if (isText && message.text && !passingOn) observer().told(player.id, message.text, cause);
    send();
  });

  // A reconnection would look at the player's veil sooner than the script that is about to.
  wrap(Player.prototype, "checkVeil", ({ id }: Player, check, cause: Cause) =>
    observer().skipsVeil(id, cause) ? undefined : check(),
  );
  wrap(Presence.prototype, "leave", (presence: { player: Player }, leave) => {
    observer().leaving(presence.player.id);
    return leave();
  });

  // The event loop has two passes after each piece of work, in which the journal cuts a commit.
  const held = new WeakSet<SchedulerInside>();
  const resting = new WeakSet<SchedulerInside>();
  wrap(Scheduler.prototype, "pause", (scheduler: SchedulerInside, pause) => held.add(scheduler) && pause());
  wrap(Scheduler.prototype, "resume", (scheduler: SchedulerInside, resume) => {
    held.delete(scheduler);
    if (!resting.has(scheduler)) resume();
  });
  wrap(Scheduler.prototype, "run", (scheduler: SchedulerInside, run) => {
    const now = run();
    scheduler.paused = true;
    resting.add(scheduler);
    const goOn = (): void => {
      resting.delete(scheduler);
      scheduler.paused = held.has(scheduler);
      scheduler.pumpSoon();
    };
    setImmediate(() => setImmediate(goOn));
    return now;
  });
  // On real time, a busy machine would decide where a turn or a long job is paused.
  wrap(performance, "now", () => observer().readTime(READING_MS));
  wrap(Grace.prototype, "until", (_, until) => {
    const passing = setInterval(() => observer().readTime(1), 1);
    return (until() as Promise<void>).finally(() => clearInterval(passing));
  });

  let drawer: string | undefined;
  const drawFor = (random: () => number): number => observer().draw(drawer ?? "the engine", random);
  wrap(Script.prototype, "random", (script: Script, random) => {
    drawer = `${script.host.id} ${script.runningTask?.spec.label ?? ""}`;
    const number = random();
    drawer = undefined;
    return number;
  });
  const bytes = (size: number): Buffer => {
    const isId = size === ID_BYTES && /\b(makeOneOfMany|makeInstance) /.test(new Error().stack ?? "");
    return Buffer.from(
      Array.from({ length: size }, () => 256 * (isId ? observer().drawForId() : observer().entropy())),
    );
  };
  wrap(crypto, "randomBytes", (_, __, size: number) => bytes(size));
  wrap(crypto, "randomUUID", () => `00000000-0000-4000-8000-${bytes(ID_BYTES).toString("hex")}`);
  wrap(Places.prototype, "add", (_, add, id: ActorId, holder: ActorId | null) => {
    observer().made(id, holder);
    add();
  });

  wrap(Ticker.prototype, "after", (ticker: Ticker, after) => {
    observer().usingTicker(ticker);
    return after();
  });
  wrap(Ticker.prototype, "tick", (ticker: { count: number; waiting: Map<number, unknown> }, tick) => {
    if (!observer().isOnTheBeat()) {
      const { count, waiting } = ticker;
      waiting.set(count, waiting.get(count + 1) ?? []).delete(count + 1);
      ticker.count--;
    }
    tick();
  });
  for (const name of ["load", "useRestored"]) wrap(LifeCycle.prototype, name, (_, load) => observer().loading(load));
  wrap(Blueprints.prototype, "of", (_, load) => observer().loading(load));
  wrap(Ticking.prototype, "tick", (ticking: { ticker: Ticker; filed: Map<ActorId, { unsent?: object }> }, tick) => {
    tick();
    observer().ticked(
      ticking.ticker,
      [...ticking.filed].flatMap(([id, { unsent }]) => (unsent ? [id] : [])),
    );
  });
  wrap(WorldObject.prototype, "handle", ({ id, record, ticking }: WorldObject, handle, { message }: Envelope) => {
    const set = message.type === "tick" && [...record.rhythms.keys()];
    if (set)
      observer().openedTick(
        id,
        set,
        set.filter((name) => ticking?.has(name)),
      );
    return handle();
  });
  const begun = new WeakSet<ScriptTask>();
  wrap(ScriptTask.prototype, "setAlarm", (task: ScriptTask, set, on: string, due: number) => {
    const isResumed = !begun.has(task);
    return on === "ticker" ? set(on, observer().waitsForTick(task.number, due, isResumed)) : set();
  });
  wrap(Script.prototype, "endTurn", (_, endTurn, task: ScriptTask) => {
    begun.add(task);
    if (task.turns === 0) observer().hadFirstTurn(task.id, task.spec.label);
    endTurn();
  });
  wrap(Script.prototype, "start", (script: Script, start, { label }: TaskSpec) =>
    observer().hasRun(script.host.id, label) ? Promise.resolve() : start(),
  );
  const logged = Object.assign([], { push: (text: string) => observer().logged(text) });
  wrap(Engine.prototype, "announce", (_, announce) => observer().loading(announce));
  wrap(Engine, "open", (_, open, options: EngineOptions) =>
    open({ ...options, log: errorLog(logged), passwordCost: 16, random: () => drawFor(options.random) }),
  );
  wrap(Engine.prototype, "start", (engine: Engine, start) => observer().starting(engine, start as () => Promise<void>));

  keepOrder(wrap, observer);
  shortenStarts(wrap);
  syncBuiltinESMExports();

  return () => {
    unwrapAll();
    syncBuiltinESMExports();
  };
}

function textOf(message: Message): string | undefined {
  if (message.type === "hear" || message.type === "report") return message.text;
  return message.type === "show" ? JSON.stringify(message.view) : undefined;
}
