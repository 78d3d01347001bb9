// Brings an object's script to life, keeps it up to date, and stops it when it misbehaves or the object is gone.

import { ScriptError } from "../../src/lua/api.ts";
import { type ActorId, isCell, pathOf, workbenchUser } from "../../src/protocol/ids.ts";
import { type Cause, inBackground } from "../../src/protocol/messages.ts";
import { CallFailure } from "../../src/runtime/calls.ts";
import type { Cancel } from "../../src/runtime/clock.ts";
import { atOwnExpense } from "../../src/runtime/scheduler.ts";
import { type Supervised, Supervisor } from "../../src/runtime/supervisor.ts";
import { ignoreCallFailure } from "../../src/world/hooks.ts";
import { exists } from "../../src/world/things.ts";
import { Script, type ScriptHost } from "../script/script.ts";
import { countsAgainstScript } from "./faults.ts";
import { applyDeclaredRhythms, type RhythmOwner } from "./rhythms.ts";
import type { TaskStarter } from "./roles.ts";
import type { SavedScript, SavedTasks } from "./saved-tasks.ts";
import { restock } from "./stock.ts";
import { applyDeclaredTimers } from "./timers.ts";

/** What a life cycle needs of the object whose script it manages. */
interface ScriptOwner extends ScriptHost, RhythmOwner, TaskStarter {
  readonly needsSource: boolean;
  readonly supervised: boolean;
  readonly lastDescription: string | undefined;
  runShort(): void;
}

/** How long a stopped script has for its `finally` functions, and one that destroyed itself for its tasks. */
const RETIREMENT_MS = 60_000;
/** How long others wait for `on_create` or `on_reload`. */
const SETTLE_TIMEOUT_MS = 1000;

/**
 * Every message waits for `reloading`, and a suspended object sets that to this rejected promise. So it refuses all
 * messages, and other objects pay for no extra check.
 */
const SUSPENDED: Promise<never> = Promise.reject(new CallFailure("ended", "the object was suspended"));
SUSPENDED.catch(ignoreCallFailure);

/**
 * The fields here are not the states of one machine, since they overlap: new code may be due while `on_create` still
 * runs and a retired script finishes its tasks. The part that is a sequence, from strikes to quarantine, is the
 * Supervisor's machine.
 */
export class LifeCycle implements Supervised {
  /** Undefined while the script is stopped. */
  script: Script | undefined;
  /** The stamp of the code that the object last tried to load. */
  stamp = 0;
  /** That code did not load, so the script goes on with what it had. */
  hasFailedToLoad = false;
  /** Set while `on_create` or `on_reload` runs and what `add_object` made is being created. */
  settling: Promise<void> | undefined;
  /** Whether something that `add_object` names could not be made. */
  needsRestock = false;
  /** Set once the object has been destroyed. Its remaining tasks can still speak in the room where it was. */
  gone: SavedTasks["gone"];
  private readonly object: ScriptOwner;
  /** Set while messages wait for new code to load, and for good once the object is suspended. */
  private reloading: Promise<void> | undefined;
  /** Exists only while the script has broken a limit lately. */
  private supervisor: Supervisor | undefined;
  /** Whether the script was stopped for breaking a limit, and is to be loaded again. */
  private awaitingRestart = false;
  /** Whether `on_create` is under way, so that a reload does not start it twice. */
  private creating = false;
  /** A stopped script that takes no new tasks, but is given time to end those that it has. */
  private retired: { readonly script: Script; readonly cancel: Cancel } | undefined;
  /** Covers libraries that were required late, which the script's own stamp does not know of. */
  libraryStamp = 0;
  /** The library's revision when the object's code was last found to be the newest. */
  private currentAt = -1;

  constructor(object: ScriptOwner) {
    this.object = object;
  }

  /** Why no task can start, for the owner and for callers. */
  get stoppedBecause(): string {
    if (this.object.record.quarantine) return "is quarantined until its script is saved again";
    return this.awaitingRestart ? "is being restarted" : "has no script that loads";
  }

  get suspended(): boolean {
    return this.reloading === SUSPENDED;
  }

  get isRetired(): boolean {
    return this.retired !== undefined;
  }

  /** The script whose tasks outlast a restart. A builder's `eval` does not, nor does one that broke its limits. */
  get lastingScript(): Script | undefined {
    if (workbenchUser(this.object.id)) return undefined;
    return this.script ?? (this.gone && this.retired?.script);
  }

  /** Whether it is neither starting nor stopping, nor under watch for breaking a limit. */
  get isSteady(): boolean {
    return !(this.reloading || this.settling || this.supervisor || this.awaitingRestart || this.retired);
  }

  get loading(): boolean {
    return this.reloading !== undefined;
  }

  /** Reloads the script if its code has changed. Gives a promise if the next message must wait for that. */
  catchUp(cause: Cause): Promise<void> | undefined {
    if (this.reloading || !this.isStale()) return this.reloading;
    const { world, id } = this.object;
    this.reloading = world.scheduler.inTurn(atOwnExpense(cause, world.ownerOf(id)), () => {
      this.supervisor?.stop();
      this.release();
      this.load(cause);
    });
    // Messages that came meanwhile are waiting on this promise, in order, and later ones must not overtake them.
    const done = (): void => {
      if (!this.suspended) this.reloading = undefined;
    };
    this.reloading.then(done, done);
    return this.reloading;
  }

  load(cause: Cause): void {
    if (this.suspended) return;
    const { object } = this;
    const { world, id, record } = object;
    // A cell that its script now rejects is left as a room is whose script has been removed.
    const source = isCell(id) && !exists(world, id) ? undefined : world.library.source(pathOf(id));
    this.stamp = world.library.stamp(pathOf(id));
    this.awaitingRestart = false;
    if (record.quarantine && record.quarantine.stamp !== this.stamp) {
      record.quarantine = null;
      record.save();
    }
    if (this.hasNewOwner()) {
      this.script?.abortAll(new CallFailure("ended", `${id} has passed to another owner`));
      this.retireScript();
    }
    let loaded = false;
    this.hasFailedToLoad = false;
    if (!record.quarantine) {
      this.dropRetired();
      this.script ??= new Script(object);
      this.script.memory.countDescription(object.lastDescription);
      try {
        if (source || !object.needsSource) this.script.load(source);
        loaded = source !== undefined;
      } catch (error) {
        this.hasFailedToLoad = true;
        this.faulted(error);
      }
    }
    this.libraryStamp = this.newestLibrary();
    this.finishLoading(loaded, cause);
  }

  /** Goes on with a restored script, whose top level runs again only if the code has changed. */
  useRestored(script: Script, { stamp, libraryStamp }: SavedScript, cause: Cause): void {
    this.script = script;
    this.stamp = stamp;
    this.libraryStamp = libraryStamp;
    if (!this.object.world.places.get(this.object.id)) return;
    if (this.isStale()) this.load(cause);
    else this.finishLoading(script.program !== undefined, cause);
  }

  private finishLoading(loaded: boolean, cause: Cause): void {
    this.object.refreshCard();
    this.object.runShort();
    if (loaded && this.script) this.settle({ ...cause, player: undefined, using: undefined });
  }

  /** Reports an error in Lua that ran outside any task. */
  faulted(error: unknown): void {
    if (!(error instanceof ScriptError)) throw error;
    this.object.world.reports.error(this.object.id, error.message, error);
    if (countsAgainstScript(error)) this.strike();
  }

  strike(): void {
    if (!this.object.supervised || this.object.record.quarantine) return;
    this.supervisor ??= new Supervisor(this, this.object.world.clock);
    this.supervisor.strike();
  }

  suspend(seconds: number): void {
    this.awaitingRestart = true;
    this.stopWithReport(`keeps breaking its limits, and restarts from its saved state in ${seconds} s`);
  }

  resume(): void {
    const { scheduler } = this.object.world;
    const cause = atOwnExpense(inBackground(), this.object.world.ownerOf(this.object.id));
    scheduler.inTurn(cause, () => this.awaitingRestart && this.load(cause)).catch(scheduler.onFault);
  }

  /** Restarts a script that holds too much memory, whoever is to blame: each task would fail, and add a little. */
  overfull(script: Script): void {
    if (script !== this.script) {
      if (script === this.retired?.script) this.dropRetired();
      return;
    }
    this.awaitingRestart = true;
    this.stopWithReport("holds more memory than it may, and restarts from its saved state");
    this.resume();
  }

  quarantine(): void {
    const { record, lastDescription = "" } = this.object;
    record.quarantine = { stamp: this.stamp, description: lastDescription };
    record.save();
    this.release();
    this.awaitingRestart = false;
    this.stopWithReport(`keeps breaking its limits, and ${this.stoppedBecause}`);
  }

  release(): void {
    this.supervisor = undefined;
  }

  /** `byItself` lets its tasks finish, so that a potion can be used up first and take effect afterwards. */
  destroyed(byItself: boolean, room: ActorId | undefined): void {
    this.gone = { room };
    this.object.record.states.forgetFiled();
    this.supervisor?.stop();
    this.release();
    this.awaitingRestart = false;
    if (!byItself) this.script?.abortAll(new CallFailure("gone", `${this.object.id} was destroyed`));
    this.retireScript();
    // The object has left its owner's count of objects, so it must not stay in memory.
    this.object.world.router.dismiss(this.object.id);
  }

  halt(): void {
    this.supervisor?.stop();
    this.script?.halt();
  }

  /** Drops the tasks that are left. The object runs nothing more in this process. */
  shutDown(): void {
    this.reloading = SUSPENDED;
    this.supervisor?.stop();
    for (const script of this.scripts()) {
      for (const task of script.tasks()) task.leaveConversation(true);
      script.close("ended");
    }
    this.script = undefined;
    this.dropRetired();
  }

  scripts(): Script[] {
    return [this.script, this.retired?.script].filter((script) => script !== undefined);
  }

  trySleep(): boolean {
    const working = this.script?.idle === false || this.retired?.script.idle === false;
    if (working || this.awaitingRestart || this.supervisor || this.reloading || this.settling) return false;
    this.dropRetired();
    this.script?.close();
    this.object.record.chargeGuests();
    return true;
  }

  /** A VM is made for one owner, whose limits and trust it has. */
  private hasNewOwner(): boolean {
    return this.script !== undefined && this.script.owner !== this.object.world.ownerOf(this.object.id);
  }

  private isStale(): boolean {
    const { world, id } = this.object;
    if (this.currentAt === world.library.revision) return false;
    const changed =
      this.stamp !== world.library.stamp(pathOf(id)) || this.newestLibrary() > this.libraryStamp || this.hasNewOwner();
    if (!changed) this.currentAt = world.library.revision;
    return changed && world.places.get(id) !== undefined;
  }

  private newestLibrary(): number {
    const { library } = this.object.world;
    let newest = 0;
    for (const source of this.script?.program?.libraries?.keys() ?? []) {
      if (library.source(source.path) !== source) newest = Math.max(newest, library.stamp(source.path));
    }
    return newest;
  }

  private stopWithReport(reason: string): void {
    const { world, id } = this.object;
    world.reports.error(id, `${id} ${reason}`);
    this.script?.abortAll(new CallFailure("refused", `${id} ${this.stoppedBecause}`));
    this.retireScript();
  }

  private retireScript(): void {
    const { script } = this;
    if (!script) return;
    this.dropRetired();
    this.script = undefined;
    const { world, id } = this.object;
    const dropIn = (ms: number): void => {
      this.retired?.cancel();
      const cancel = world.clock.after(ms, () => {
        this.dropRetired();
        if (!world.places.get(id)) world.router.dismiss(id);
      });
      this.retired = { script, cancel };
    };
    dropIn(RETIREMENT_MS);
    script.windDown(() => dropIn(0));
    this.object.keeper?.noteScript();
  }

  /** The script in which to look for a task. A retired one still has tasks, though it takes no new ones. */
  get currentOrRetired(): Script | undefined {
    return this.script ?? this.retired?.script;
  }

  private dropRetired(): void {
    this.retired?.cancel();
    this.retired?.script.close();
    this.retired = undefined;
  }

  private settle(cause: Cause): void {
    const { object } = this;
    const { world, id } = object;
    applyDeclaredTimers(object);
    applyDeclaredRhythms(object);
    world.timers.remind(id);
    const isNew = !object.record.created;
    const hasStock = object.declared.objects.length > 0;
    const steps = [this.runOpeningHook(cause), hasStock ? this.restock(cause, isNew) : undefined];
    if (steps.every((step) => step === undefined)) return;
    const settling = new Promise<void>((resolve) => {
      const cancel = world.clock.after(SETTLE_TIMEOUT_MS, resolve);
      void Promise.all(steps).then(cancel).then(resolve);
    }).then(() => {
      if (this.settling === settling) this.settling = undefined;
    });
    this.settling = settling;
    // If the server goes down first, the object is woken again to finish.
    void world.router.begin(id, { type: "wake" }, cause, () => settling);
  }

  async restock(cause: Cause, isNew = false): Promise<void> {
    this.needsRestock = !(await restock(this.object, cause, isNew));
  }

  /** Runs `on_create` or `on_reload` if one is due. Resolves when the hook has ended, or is sleeping or asking. */
  private runOpeningHook(cause: Cause): Promise<void> | undefined {
    const { object, stamp } = this;
    const { record } = object;
    if (this.creating) return undefined;
    if (record.created && record.stamp === stamp) return this.rejoinOpeningHook();
    const mark = (): void => {
      record.created = true;
      record.stamp = stamp;
      record.save();
    };
    const label = record.created ? "on_reload" : "on_create";
    const fn = object.program?.function(label);
    if (!fn) {
      mark();
      return undefined;
    }
    this.creating = !record.created;
    return new Promise<void>((resolve) => {
      const task = object.start({ label, fn, args: [], cause, afterFirstTurn: mark, onParked: resolve });
      void task.catch(ignoreCallFailure).then(() => resolve());
    }).then(() => {
      this.creating = false;
    });
  }

  private rejoinOpeningHook(): Promise<void> | undefined {
    const { script } = this;
    const task = script?.tasks().find(({ spec, isStored }) => isStored && /^on_(create|reload)$/.test(spec.label));
    if (!script || !task || task.parked) return undefined;
    return new Promise((resolve) =>
      script.running.rejoin(task.number, { onParked: resolve }).then(
        () => resolve(),
        () => resolve(),
      ),
    );
  }
}
