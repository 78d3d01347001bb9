// Wires the parts together into a running world, short of its sockets.

import { setImmediate as nextPass } from "node:timers/promises";
import type { Logger } from "pino";
import { Overseer } from "../../actors/overseer/overseer.ts";
import { suspendAll, wakeSuspended } from "../../actors/restart.ts";
import { loadActor } from "../../actors/wake.ts";
import { Accounts } from "../accounts/accounts.ts";
import type { Metrics } from "../metrics/metrics.ts";
import { Refusal } from "../protocol/errors.ts";
import { isRoom, type Path } from "../protocol/ids.ts";
import { ENGINE, inBackground } from "../protocol/messages.ts";
import type { Store } from "../protocol/store.ts";
import type { Cancel, Clock, Random } from "../runtime/clock.ts";
import { Journal } from "../runtime/journal.ts";
import { Quotas } from "../runtime/quotas.ts";
import { Router } from "../runtime/router.ts";
import { Scheduler } from "../runtime/scheduler.ts";
import { Ticker } from "../runtime/ticker.ts";
import { Timers } from "../runtime/timers.ts";
import { Library, type SyncReport } from "../scripts/library.ts";
import type { Inspect } from "../scripts/source.ts";
import { syncFolder, watchFolder } from "../scripts/world-folder.ts";
import { Blueprints } from "../sdk/blueprints.ts";
import { Sessions } from "../session/sessions.ts";
import type { Blueprint } from "../world/blueprint.ts";
import { Doors } from "../world/doors.ts";
import { Instances } from "../world/instances.ts";
import { Mail } from "../world/mail.ts";
import { Parties } from "../world/parties.ts";
import { Places } from "../world/places.ts";
import { Reports } from "../world/reports.ts";
import { ScriptIndex } from "../world/script-index.ts";
import { Ticking } from "../world/ticking.ts";
import { bringAllUpToDate, bringUpToDate } from "../world/upkeep.ts";
import type { World } from "../world/world.ts";
import { WorldScenario } from "../world/world-scenario.ts";
import type { Settings } from "./settings.ts";

export interface EngineOptions {
  readonly settings: Settings;
  /** The engine closes it when it stops. */
  readonly store: Store;
  readonly clock: Clock;
  readonly random: Random;
  readonly log: Logger;
  readonly metrics?: Metrics;
  /** Hears that a wizard has asked for the server to stop. */
  readonly onShutdown?: () => void;
  /** For transcripts: work runs in the same order every time. */
  readonly steady?: boolean;
  /** For tests, which need not hash slowly. */
  readonly passwordCost?: number;
}

const OVERSEER = "node:here";
const SWEEPS_TO_SLEEP = 4;
/** How long `finally` functions and the last commit may take when the server stops. */
const STOP_MS = 3000;

export class Engine {
  readonly world: World;
  readonly sessions: Sessions;
  private readonly options: EngineOptions;
  private cancelSweep: Cancel | undefined;
  private cancelWatch: Cancel | undefined;

  private constructor(options: EngineOptions, world: World, sessions: Sessions) {
    this.options = options;
    this.world = world;
    this.sessions = sessions;
  }

  /** Reads the store and the world folder. No object wakes until `start`. */
  static async open(options: EngineOptions): Promise<{ engine: Engine; report: SyncReport }> {
    const { settings, store, clock, random, log, passwordCost } = options;
    const { limits } = settings;
    const onFault = (error: unknown): void => log.error({ err: error }, "engine fault");
    const scheduler = new Scheduler(limits, onFault, options.steady);
    let sessions: Sessions | undefined;
    const journal = new Journal({
      store: options.metrics?.timedStore(store) ?? store,
      clock,
      onFailure(error: unknown): void {
        log.error({ err: error }, "the store cannot be written, so the world is paused");
        scheduler.pause();
        sessions?.notice(
          "The world is paused, because it cannot be saved just now. Nothing that you have seen is lost.",
        );
      },
      onRecovery(): void {
        log.info("the store can be written again");
        scheduler.resume();
        sessions?.notice("The world is running again.");
      },
    });
    const router = new Router({ scheduler, clock, limits, onFault, load: (id) => loadActor(world, id) });
    const quotas = new Quotas(limits, clock);
    const timers = new Timers({ journal, clock, router, quotas });
    const places = new Places(journal, quotas);
    const blueprints = new Blueprints();
    const accounts = await Accounts.open(journal, passwordCost ? { cost: passwordCost } : undefined);
    const ticker = new Ticker(options.metrics?.tickClock(clock) ?? clock, settings.tick_ms);
    const instances = new Instances(journal, places, router);
    const inspect: Inspect = (path, read) => blueprints.inspect(world, path, read);
    const library = await Library.open({ journal, clock, limits, inspect });
    const blueprint = (path: Path): Blueprint | undefined => blueprints.of(world, path);
    const world: World = {
      ...{ settings, limits, clock, random, scheduler, router, journal, quotas, timers, ticker },
      ...{ accounts, library, blueprint, places, instances },
      index: new ScriptIndex(library, blueprint),
      doors: new Doors(journal, timers, clock),
      mail: new Mail(journal, router),
      parties: new Parties(),
      scenario: new WorldScenario(() => world),
      reports: new Reports({ log, clock, quotas, router, places, accounts }),
      attributes: new Map(),
      nodes: { overseers: () => [OVERSEER], shutDown: () => options.onShutdown?.() },
    };
    router.attach(OVERSEER, new Overseer(world));
    new Ticking(places, router, ticker).follow();
    await Promise.all([places.load(), world.doors.load(), instances.load()]);
    await library.retryBroken();
    const report = await syncFolder(world.library, settings.world);
    sessions = new Sessions({
      router,
      journal,
      accounts,
      clock,
      limits,
      onFault,
      onCommand: options.metrics?.commandTimer(journal),
      lockstep: settings.input_on_tick ? ticker : undefined,
    });
    const engine = new Engine(options, world, sessions);
    engine.announce(report);
    return { engine, report };
  }

  /** Throws a Refusal if players would have nowhere to start. */
  async start(): Promise<void> {
    const { world } = this;
    const { library, timers, mail } = world;
    const { start, watch, world: folder } = this.options.settings;
    if (!isRoom(start) || !(library.source(start) ?? library.faults.has(start))) {
      throw new Refusal(`The setting start names ${start}, but there is no room by that path in ${folder}.`);
    }
    await timers.load();
    await mail.load();
    library.onChange((paths) => void bringUpToDate(world, paths));
    await world.scenario.load();
    await wakeSuspended(world);
    await bringAllUpToDate(world);
    for (const { id } of world.instances.all()) world.router.send(ENGINE, id, { type: "resume" }, inBackground());
    await world.scenario.start();
    if (watch) this.cancelWatch = watchFolder(library, folder, (report) => this.announce(report));
    this.sweepLater();
  }

  /** Nothing is left to do until a player types or the clock moves. */
  get idle(): boolean {
    const { scheduler, journal, library } = this.world;
    return scheduler.idle && journal.idle && library.idle && this.sessions.idle;
  }

  /** Resolves once it is idle. Gives false if that did not happen within so many milliseconds of real time. */
  async settle(patienceMs: number): Promise<boolean> {
    const end = performance.now() + patienceMs;
    // Work passes between the parts in steps of its own, so one quiet look is not enough.
    for (let quiet = 0; quiet < 2; quiet = this.idle ? quiet + 1 : 0) {
      if (performance.now() > end) return false;
      await nextPass();
    }
    return true;
  }

  async stop(): Promise<void> {
    const { router, timers, scheduler, journal } = this.world;
    this.cancelWatch?.();
    this.cancelSweep?.();
    timers.stop();
    void this.sessions.closeAll("The server is stopping. Everything has been saved.");
    if (!journal.failing) await suspendAll(this.world, (ms) => this.settle(ms));
    if (!journal.failing) await this.settle(STOP_MS);
    scheduler.pause();
    router.stop();
    timers.stop();
    while (!journal.idle && !journal.failing) await nextPass();
    await nextPass();
    journal.stop();
    await this.options.store.close();
  }

  private announce({ conflicts, faults }: SyncReport): void {
    for (const text of [...conflicts, ...faults]) this.world.reports.notice(text);
  }

  private sweepLater(): void {
    const { clock, router, settings } = this.world;
    this.cancelSweep = clock.after(Math.max(100, (settings.idle_sleep_seconds * 1000) / SWEEPS_TO_SLEEP), () => {
      router.sweep(SWEEPS_TO_SLEEP);
      this.sweepLater();
    });
  }
}
