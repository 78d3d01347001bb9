// A running world, short of its sockets: how it starts and stops, alone or as one node of a cluster.

import { setTimeout as delay, setImmediate as nextPass } from "node:timers/promises";
import { adopt } from "../../actors/adoption.ts";
import { Overseer } from "../../actors/overseer/overseer.ts";
import { suspendAll } from "../../actors/restart.ts";
import { keepBreakpointsInPlace } from "../commands/debugging/following.ts";
import { Refusal } from "../protocol/errors.ts";
import { isRoom, overseerId } from "../protocol/ids.ts";
import type { Cancel } from "../runtime/clock.ts";
import type { SyncReport } from "../scripts/library.ts";
import { claimFolder } from "../scripts/own-folder.ts";
import { isAnyJobPaused } from "../scripts/pacer.ts";
import { readWorld, watchFolder } from "../scripts/world-folder.ts";
import { Sessions } from "../session/sessions.ts";
import { followAccounts } from "../world/account-upkeep.ts";
import { allCatalogueFaults } from "../world/catalogue-faults.ts";
import { keepLedgerTrimmed, openBooks } from "../world/ledger-books.ts";
import { keepLostRoomsEmpty } from "../world/lost-rooms.ts";
import { followMovedFiles } from "../world/moving-scripts.ts";
import { dropAbsentMembersLater, keepFarMembersInformed } from "../world/party-upkeep.ts";
import { trimPastStates } from "../world/past-trimming.ts";
import { bringUpToDate } from "../world/upkeep.ts";
import type { World } from "../world/world.ts";
import { assemble, type Parts } from "./assemble.ts";
import { hostOf } from "./host.ts";
import type { Outages } from "./outages.ts";

export interface EngineOptions extends Parts {
  /** Hears that a wizard has asked for the server to stop. */
  readonly onShutdown?: () => void;
}

const NO_FILES: SyncReport = { updated: [], removed: [], conflicts: [], faults: [] };
const SWEEPS_TO_SLEEP = 4;
/** How long `finally` functions and the last commit may take when the server stops. */
const STOP_MS = 3000;
/** For all of a clean stop, in real time. */
const PATIENCE_MS = 120_000;
const POLL_MS = 20;
const MOST_LOGGED = 10;

export class Engine {
  readonly world: World;
  readonly sessions: Sessions;
  readonly outages: Outages;
  private readonly options: EngineOptions;
  private cancelSweep: Cancel | undefined;
  private cancelWatch: Cancel | undefined;
  private cancelPartyCheck: Cancel | undefined;
  private readonly cancelTrims: Cancel[] = [];
  private abandoned = false;

  private constructor(options: EngineOptions, world: World, outages: Outages) {
    const { router, journal, accounts, clock, limits, scheduler, ticker, nodes, settings, text } = world;
    this.options = options;
    this.world = world;
    this.outages = outages;
    this.sessions = new Sessions({
      ...{ router, journal, accounts, clock, limits, text },
      admission: world.admission,
      node: nodes.id,
      onFault: scheduler.onFault,
      onCommand: options.metrics?.commandTimer(journal),
      lockstep: settings.input_on_tick ? ticker : undefined,
    });
    if (options.settings.role === "world") this.sessions.cutOff("server-not-gateway");
    router.attach(overseerId(nodes.id), new Overseer(world, () => options.onShutdown?.()));
  }

  /** Reads the store and the world folder. No object wakes until `start`. */
  static async open(options: EngineOptions): Promise<{ engine: Engine; report: SyncReport }> {
    const { settings, node } = options;
    let engine: Engine | undefined;
    const { world, outages } = await assemble(options, (key) => engine?.sessions.notice(key));
    engine = new Engine(options, world, outages);
    if (node) await node.follow(hostOf(world, outages));
    else world.parties.keepAlone();
    if (settings.role === "gateway") return { engine, report: NO_FILES };
    const contents = await readWorld(settings.world);
    await claimFolder(world, settings.world, contents);
    await world.library.retryBroken();
    const report = await world.library.sync(contents, { seekTwins: true });
    engine.announce(report);
    await openBooks(world);
    return { engine, report };
  }

  /** Throws a Refusal if players would have nowhere to start. */
  async start(): Promise<void> {
    const { world } = this;
    const { library, router } = world;
    const { node, settings } = this.options;
    const { watch, world: folder } = settings;
    const { start } = world.settings;
    const runsObjects = settings.role !== "gateway";
    if (runsObjects && (!isRoom(start) || !(library.source(start) ?? library.faults.has(start)))) {
      throw new Refusal(`The setting start names ${start}, but there is no room by that path in ${folder}.`);
    }
    library.onChange((paths) => void bringUpToDate(world, paths, (id) => router.hosts(id)));
    followAccounts(world);
    if (runsObjects) keepLostRoomsEmpty(world);
    if (node) keepFarMembersInformed(world);
    if (runsObjects) keepBreakpointsInPlace(world);
    await (node ? node.join() : adopt(world, () => true));
    if (runsObjects) await followMovedFiles(world);
    if (runsObjects) this.cancelPartyCheck = dropAbsentMembersLater(world);
    if (watch && runsObjects) this.cancelWatch = watchFolder(library, folder, (report) => this.announce(report));
    if (runsObjects) this.cancelTrims.push(trimPastStates(world));
    this.cancelTrims.push(keepLedgerTrimmed(world), world.admission.keepTrimmed(world.scheduler.onFault));
    this.sweepLater();
  }

  /** Nothing is left to do until a player types or the clock moves. */
  get idle(): boolean {
    const { scheduler, journal, library, router } = this.world;
    if (router.detainer || isAnyJobPaused()) return false;
    return (
      scheduler.idle &&
      journal.idle &&
      library.idle &&
      this.sessions.idle &&
      this.world.accounts.idle &&
      (this.options.node?.idle ?? true)
    );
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

  /** Gives false if it had to stop without saving, as in a crash. */
  async stop(): Promise<boolean> {
    const { router, timers, pauses, journal } = this.world;
    const { node, log } = this.options;
    this.stopChores();
    if (!node) this.world.parties.freeze();
    void this.sessions.closeAll("server-stopping");
    const isSuspended = await this.unlessStalled(() => (node ? node.leave() : this.suspendWorld()));
    pauses.begin();
    router.stop();
    timers.stop();
    if (router.work.hasUnsaved) journal.commitSoon();
    const isSaved = (await this.unlessStalled(() => journal.saved())) && isSuspended;
    if (!isSaved) log.error("stopped without a last save: the next start goes on as after a crash");
    await nextPass();
    await this.abandon();
    return isSaved;
  }

  /** Stops at once, and saves nothing more. */
  async abandon(): Promise<void> {
    const { router, timers, pauses, journal } = this.world;
    this.abandoned = true;
    this.world.requests.stop();
    this.stopChores();
    pauses.begin();
    router.stop();
    timers.stop();
    journal.stop();
    await this.options.store.close();
  }

  private async suspendWorld(): Promise<void> {
    this.world.timers.stop();
    await suspendAll(this.world, (ms) => this.settle(ms));
    await this.settle(STOP_MS);
    this.world.logins.forget();
  }

  /** Gives up on the work, and gives false, if the world is paused or abandoned, or it takes too long. */
  private async unlessStalled(work: () => Promise<void>): Promise<boolean> {
    const isStill = (): boolean => this.outages.paused || this.abandoned;
    if (isStill()) return false;
    let done = false;
    const stalled = async (): Promise<boolean> => {
      const end = performance.now() + PATIENCE_MS;
      while (!done && !isStill() && performance.now() < end) await delay(POLL_MS);
      return false;
    };
    return Promise.race([work().then(() => true), stalled()]).finally(() => {
      done = true;
    });
  }

  private stopChores(): void {
    this.cancelWatch?.();
    this.cancelSweep?.();
    for (const cancel of this.cancelTrims) cancel();
    this.world.vacancies.stop();
    this.cancelPartyCheck?.();
  }

  private announce({ removed, conflicts, faults }: SyncReport): void {
    if (removed.length > 0) {
      const scripts = { count: removed.length, first: removed.slice(0, MOST_LOGGED) };
      this.options.log.info(scripts, "removed the scripts whose files are gone");
    }
    for (const text of [...conflicts, ...faults, ...allCatalogueFaults(this.world)]) this.world.reports.notice(text);
    for (const [path, text] of this.world.library.faults) this.world.reports.noticeAtHome(path, text);
  }

  private sweepLater(): void {
    const { clock, router, settings, cells, vacancies } = this.world;
    this.cancelSweep = clock.after(Math.max(100, (settings.idle_sleep_seconds * 1000) / SWEEPS_TO_SLEEP), () => {
      router.sweep(SWEEPS_TO_SLEEP);
      cells.forget();
      vacancies.sweep();
      this.sweepLater();
    });
  }
}
