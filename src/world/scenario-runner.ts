// Resolves the world's own scenario, and carries it out.

import { Refusal } from "../protocol/errors.ts";
import { type ActorId, isRoom, type Path, WORLD } from "../protocol/ids.ts";
import { ENGINE, inBackground } from "../protocol/messages.ts";
import { renamed } from "../protocol/renaming.ts";
import type { Journal } from "../runtime/journal.ts";
import { resolveScenario } from "../scenario/resolve.ts";
import { hasScenario } from "../scenario/survey.ts";
import type { ScenarioValue, Values } from "../scenario/tasks.ts";
import { newSeed } from "./entering.ts";
import { awaken } from "./hooks.ts";
import { insertableRooms } from "./script-index.ts";
import { runScenarioTask, type Site } from "./setting-up.ts";
import { tell } from "./speech.ts";
import { bringUpToDate } from "./upkeep.ts";
import type { World } from "./world.ts";
import type { ScenarioRecord, WorldScenario } from "./world-scenario.ts";

export class ScenarioRunner implements WorldScenario {
  values: Values = new Map();
  private saved: ScenarioRecord | undefined;
  private underWay = false;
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
    const { journal, settings, nodes } = this.world();
    const isDue = (): boolean => {
      const { phase, runner } = this.saved ?? {};
      if (phase === "lobby") return !settings.lobby;
      return phase === "running" && !this.underWay && !nodes.list().some(({ id }) => id === runner && id !== nodes.id);
    };
    if (!isDue()) return;
    await new Promise<void>((resolve, reject) => {
      journal.exclusive(() => (isDue() ? this.carryOut(resolve) : undefined)).then(resolve, reject);
    });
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
      return this.carryOut(onParked);
    });
  }

  async review(): Promise<void> {
    await this.world().journal.exclusive(() => this.saved?.phase === "lobby" && this.resolve(this.saved));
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

  private async carryOut(onParked: () => void): Promise<void> {
    const world = this.world();
    const record = this.saved;
    if (!record) return;
    const site = this.siteFor(record, onParked);
    this.underWay = true;
    record.phase = "running";
    record.runner = world.nodes.id;
    this.save(record);
    await bringUpToDate(world, [...world.library.paths()], () => true);
    // A task that a crash cut short may have had its effect, so it is repeated only if that can do no harm.
    if (record.outcomes.at(-1) === "unknown" && record.tasks[record.outcomes.length - 1]?.does === "insert")
      record.outcomes.pop();
    for (const task of record.tasks.slice(record.outcomes.length)) {
      const index = record.outcomes.push("unknown") - 1;
      this.save(record);
      record.outcomes[index] = (await runScenarioTask(site, task, index)) ? "ok" : "error";
    }
    record.phase = "done";
    this.save(record);
    for (const player of world.places.online) tell(site, player, world.text.phrase("scenario-ready"));
  }

  private siteFor(record: ScenarioRecord, onParked: () => void): Site {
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
      waysBack: new Map(),
      rooms: () => marked.filter((path) => !index.isTemplate(path) && !this.withholds(path)),
      addRooms: async (entry: Path, rooms: readonly Path[]): Promise<ActorId> => {
        record.unused = this.unusedRooms().filter((path) => !rooms.includes(path));
        this.save(record);
        await Promise.all(rooms.map((room) => awaken(agent, room)));
        return entry;
      },
    };
  }
}
