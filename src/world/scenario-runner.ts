// Resolves the world's own scenario, and carries it out.

import { Refusal } from "../protocol/errors.ts";
import { type ActorId, isRoom, type Path, WORLD } from "../protocol/ids.ts";
import { ENGINE, inBackground } from "../protocol/messages.ts";
import { renamed } from "../protocol/renaming.ts";
import type { CallOptions } from "../runtime/calls.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Steps } from "../runtime/steps.ts";
import { resolveScenario } from "../scenario/resolve.ts";
import { hasScenario } from "../scenario/survey.ts";
import type { ScenarioValue, Values } from "../scenario/tasks.ts";
import { newSeed } from "./entering.ts";
import { awaken, ignoreCallFailure } from "./hooks.ts";
import { insertableRooms } from "./script-index.ts";
import { runScenarioTask, type Site, waysBackIn } from "./setting-up.ts";
import { tell } from "./speech.ts";
import { exists } from "./things.ts";
import { bringUpToDate } from "./upkeep.ts";
import type { World } from "./world.ts";
import type { ScenarioRecord, WorldScenario } from "./world-scenario.ts";

/** Each task has a deadline of its own. */
const NO_DEADLINE = { deadlineMs: Number.MAX_SAFE_INTEGER };

export class ScenarioRunner implements WorldScenario {
  values: Values = new Map();
  private saved: ScenarioRecord | undefined;
  private readonly world: () => World;

  constructor(journal: Journal, world: () => World) {
    this.world = world;
    journal.follow<ScenarioRecord>("world", (news) => {
      for (const { key, record } of news) if (key === "scenario") this.take(record);
    });
  }

  get record(): Readonly<ScenarioRecord> | undefined {
    return this.saved;
  }

  get holdsPlayers(): boolean {
    return this.saved !== undefined && this.saved.phase !== "done";
  }

  withholds(room: Path): boolean {
    return this.saved?.phase === "lobby" || this.unusedRooms().includes(room);
  }

  async load(): Promise<void> {
    this.take(await this.world().journal.get<ScenarioRecord>("world", "scenario"));
  }

  async begin(): Promise<void> {
    const world = this.world();
    const { journal, settings, reports } = world;
    if (this.saved || settings.scenario === undefined) return;
    const seed = settings.scenario_seed ?? newSeed(world);
    try {
      const blank: ScenarioRecord = {
        phase: "lobby",
        seed,
        pinned: [],
        values: [],
        tasks: [],
        outcomes: [],
        unused: [],
      };
      await journal.exclusive(() => this.saved ?? this.resolve(blank));
      reports.print(ENGINE, `the world's scenario has the seed ${seed}`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reports.notice(error.message);
    }
  }

  async start(): Promise<void> {
    const world = this.world();
    const isDue = (): boolean => {
      const { phase, host } = this.saved ?? {};
      if (phase === "lobby") return !world.settings.lobby;
      return phase === "running" && !(host && exists(world, world.library.moves.id(host)));
    };
    if (!isDue()) return;
    await world.journal.exclusive(() => isDue() && this.launch({ untilParked: true }).catch(ignoreCallFailure));
  }

  set(key: string, value: ScenarioValue): Promise<void> {
    return this.world().journal.exclusive(() => {
      const record = this.inLobby();
      this.resolve({ ...record, pinned: [...new Map(record.pinned).set(key, value)] });
    });
  }

  async run(onParked: () => void): Promise<void> {
    await this.world().journal.exclusive(() => {
      this.resolve(this.inLobby());
      return this.launch({ onParked: () => onParked() ?? false });
    });
  }

  async review(): Promise<void> {
    await this.world().journal.exclusive(() => this.saved?.phase === "lobby" && this.resolve(this.saved));
  }

  async carryOut(steps: Steps, onParked: () => void): Promise<void> {
    const world = this.world();
    const record = this.saved;
    if (!record) return;
    const site = this.siteFor(record, steps, onParked);
    const change = (name: string, edit: () => unknown): void =>
      steps.once(name, () => {
        edit();
        this.save(record);
      });
    try {
      await steps.part("wake", () => bringUpToDate(world, [...world.library.paths()], () => true));
      const first = steps.once("first", () => firstTaskOf(record));
      for (const [index, task] of [...record.tasks.entries()].slice(first)) {
        change("begin", () => record.outcomes.splice(index, 1, "unknown"));
        const outcome = (await runScenarioTask(site, steps, task, index)) ? "ok" : "error";
        change("end", () => record.outcomes.splice(index, 1, outcome));
      }
      change("done", () => {
        record.phase = "done";
        for (const player of world.places.online) tell(site, player, world.text.phrase("scenario-ready"));
      });
    } finally {
      // After a fault of the engine's own, this lets the next start go on with the tasks that are left.
      change("let go", () => delete record.host);
    }
  }

  private unusedRooms(): Path[] {
    return renamed(this.saved?.unused ?? [], this.world().library.moves.id);
  }

  private take(record: ScenarioRecord | undefined): void {
    this.saved = record;
    this.values = new Map(record?.values);
  }

  private inLobby(): ScenarioRecord {
    if (!this.saved) throw new Refusal("This world has no scenario. Name its folder with the setting scenario.");
    if (this.saved.phase !== "lobby") throw new Refusal("The scenario has already been run.");
    return this.saved;
  }

  private resolve(record: ScenarioRecord): void {
    const { index, settings } = this.world();
    const folder = settings.scenario ?? "";
    const files = index.filesFor(WORLD);
    if (!hasScenario(files, folder))
      throw new Refusal(`The setting scenario names ${folder}, where there is no scenario.json or setup.json.`);
    const { values, tasks } = resolveScenario(files, folder, { seed: record.seed, pinned: new Map(record.pinned) });
    this.values = values;
    this.save({ ...record, values: [...values], tasks, unused: insertableRooms(files, folder) });
  }

  private save(record: ScenarioRecord): void {
    this.saved = record;
    this.world().journal.put("world", "scenario", record);
  }

  /** Work that outlasts a crash belongs to an actor, and the start room is the one that every world has. */
  private async launch(options: CallOptions): Promise<void> {
    const { router, settings } = this.world();
    if (!this.saved) return;
    this.save({ ...this.saved, phase: "running", host: settings.start });
    await router.ask(ENGINE, settings.start, { type: "run_scenario" }, inBackground(), { ...NO_DEADLINE, ...options });
  }

  private siteFor(record: ScenarioRecord, steps: Steps, onParked: () => void): Site {
    const world = this.world();
    const { library, index } = world;
    const agent = { world, id: ENGINE, cause: inBackground() };
    const mentions = (path: Path): boolean => library.source(path)?.text.includes("add_landmark") ?? false;
    const marked = [...library.paths()].filter(
      (path) =>
        isRoom(path) && world.ownerOf(path) === WORLD && [path, ...(library.summary(path)?.uses ?? [])].some(mentions),
    );
    return {
      ...agent,
      seed: record.seed,
      onParked,
      waysBack: waysBackIn(steps),
      rooms: () => marked.filter((path) => !index.isTemplate(path) && !this.withholds(path)),
      addRooms: async (inner: Steps, entry: Path, rooms: readonly Path[]): Promise<ActorId> => {
        inner.once("use", () => {
          record.unused = this.unusedRooms().filter((path) => !rooms.includes(path));
          this.save(record);
        });
        await Promise.all(rooms.map((room) => awaken(agent, room)));
        return entry;
      },
    };
  }
}

/** A task that was cut short with no steps saved may have had its effect, so only an insert is repeated. */
function firstTaskOf({ outcomes, tasks }: ScenarioRecord): number {
  const last = outcomes.length - 1;
  return outcomes[last] === "unknown" && tasks[last]?.does === "insert" ? last : last + 1;
}
