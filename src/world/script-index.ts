// What plugins and field sets declare, gathered for the whole world and kept up to date as scripts are saved.

import { Refusal } from "../protocol/errors.ts";
import { type Owner, type OwnerOf, type Path, scriptKind, WORLD } from "../protocol/ids.ts";
import { countBelow } from "../runtime/sorted.ts";
import type { Files } from "../scenario/files.ts";
import { surveyScenario } from "../scenario/survey.ts";
import type { Library } from "../scripts/library.ts";
import type { Blueprint, DeclaredCheck, DeclaredPlugin, PluginCommand } from "./blueprint.ts";

/** `position` is among its plugin's checks. */
export type IndexedCheck = DeclaredCheck & { readonly plugin: Path; readonly position: number };

interface Rules {
  readonly commands: (PluginCommand & { readonly plugin: Path })[];
  readonly topics: DeclaredPlugin["topics"];
  readonly byVerb: Map<string, Path[]>;
  readonly triggers: Map<string, Path[]>;
  readonly watchers: Map<string, Path[]>;
  readonly routes: Map<string, Path[]>;
  readonly menu: Path[];
  readonly panels: Path[];
  readonly checks: Record<DeclaredCheck["kind"], IndexedCheck[]>;
}

const NONE: readonly Path[] = [];

/** Going through a scenario cannot be paused, so a builder's is bounded, in characters of JSON. */
const MOST_SCENARIO_WORK = 1024 * 1024;
/** What listing one path counts as. */
const PATH_WORK = 100;

export class ScriptIndex {
  private readonly library: Library;
  private readonly blueprint: (path: Path) => Blueprint | undefined;
  private readonly ownerOf: OwnerOf;
  private readonly mayRead: (builder: Owner, path: Path) => boolean;
  private readonly paths = { plugin: new Set<Path>(), fieldset: new Set<Path>() };
  private readonly templates = new Map<Owner, Set<Path>>();
  /** Every path, once a scenario has asked what is in a folder. */
  private sorted: Path[] | undefined;
  private gathered: Rules | undefined;

  constructor(
    library: Library,
    blueprint: (path: Path) => Blueprint | undefined,
    ownerOf: OwnerOf,
    mayRead: ScriptIndex["mayRead"],
  ) {
    this.ownerOf = ownerOf;
    this.mayRead = mayRead;
    this.library = library;
    this.blueprint = blueprint;
    this.update(library.paths());
    library.onChange((paths) => this.update(paths));
  }

  get commands(): Rules["commands"] {
    return this.rules.commands;
  }

  get topics(): Rules["topics"] {
    return this.rules.topics;
  }

  pluginsWithVerb(verb: string): readonly Path[] {
    return this.rules.byVerb.get(verb) ?? NONE;
  }

  pluginsWith(kind: "triggers" | "watchers", event: string): readonly Path[] {
    return this.rules[kind].get(event) ?? NONE;
  }

  pluginWithRoute(name: string): Path | undefined {
    return this.rules.routes.get(name)?.[0];
  }

  checks(kind: DeclaredCheck["kind"]): readonly IndexedCheck[] {
    return this.rules.checks[kind];
  }

  pluginsAdding(kind: "menu" | "panels"): readonly Path[] {
    return this.rules[kind];
  }

  /** Whether the room is one that a field set copies, and so is not itself part of the world. */
  isTemplate(room: Path): boolean {
    if (this.paths.fieldset.size === 0) return false;
    const owner = this.ownerOf(room);
    const rooms = this.templates.get(owner) ?? this.templatesOf(owner);
    this.templates.set(owner, rooms);
    return rooms.has(room);
  }

  /** The files as this owner's scenarios may see them, for one use. */
  filesFor(owner: Owner): Files {
    const visible = (path: Path): boolean =>
      owner === WORLD ? this.ownerOf(path) === WORLD : this.mayRead(owner, path);
    let work = 0;
    return {
      read: (written) => {
        const path = this.library.moves.path(written);
        return visible(path) ? this.library.source(path)?.text : undefined;
      },
      isTrusted: (path) => this.ownerOf(path) === WORLD,
      under: (folder) => {
        const paths = this.under(folder);
        work += PATH_WORK * paths.length;
        return paths.filter(visible);
      },
      affords(characters: number): boolean {
        work += characters;
        return owner === WORLD || work <= MOST_SCENARIO_WORK;
      },
    };
  }

  private under(folder: Path): Path[] {
    this.sorted ??= [...this.library.paths()].sort();
    // The character after `/` is `0`.
    return this.sorted.slice(countBelow(this.sorted, `${folder}/`), countBelow(this.sorted, `${folder}0`));
  }

  private update(paths: Iterable<Path>): void {
    for (const path of paths) {
      if (this.sorted) {
        const at = countBelow(this.sorted, path);
        this.sorted.splice(at, this.sorted[at] === path ? 1 : 0, ...(this.library.source(path) ? [path] : []));
      }
      const kind = scriptKind(path);
      this.templates.delete(this.ownerOf(path));
      if (kind === "plugin") this.gathered = undefined;
      if (kind !== "plugin" && kind !== "fieldset") continue;
      if (this.library.source(path)) this.paths[kind].add(path);
      else this.paths[kind].delete(path);
    }
  }

  private get rules(): Rules {
    if (this.gathered) return this.gathered;
    const rules: Rules = {
      commands: [],
      topics: [],
      byVerb: new Map(),
      triggers: new Map(),
      watchers: new Map(),
      routes: new Map(),
      menu: [],
      panels: [],
      checks: { veil: [], guard: [] },
    };
    // A world's own plugins come before the package's, so that they can stand in for them.
    const rank = (path: Path): string => `${path.startsWith("/std/") ? 1 : 0}${path}`;
    for (const plugin of [...this.paths.plugin].sort((a, b) => (rank(a) < rank(b) ? -1 : 1))) {
      const declared = this.blueprint(plugin)?.declared.plugin;
      const { commands = [], topics = [], triggers = [], watches = [] } = declared ?? {};
      for (const kind of ["menu", "panels"] as const) if (declared?.[kind]) rules[kind].push(plugin);
      for (const [position, check] of declared?.checks?.entries() ?? [])
        rules.checks[check.kind].push({ ...check, plugin, position });
      rules.topics.push(...topics);
      rules.commands.push(...commands.map((command) => ({ ...command, plugin })));
      file(
        rules.byVerb,
        commands.flatMap(({ verb, aliases }) => [verb, ...aliases]),
        plugin,
      );
      file(rules.triggers, triggers, plugin);
      file(rules.watchers, watches, plugin);
      file(rules.routes, declared?.routes ?? [], plugin);
    }
    rules.commands.sort((a, b) => Number(a.minor) - Number(b.minor));
    this.gathered = rules;
    return rules;
  }

  private templatesOf(owner: Owner): Set<Path> {
    const rooms = new Set<Path>();
    const scenarios = new Set<Path>();
    for (const path of this.paths.fieldset) {
      const declared = this.ownerOf(path) === owner ? this.blueprint(path)?.declared.fieldSet : undefined;
      for (const room of declared?.rooms ?? []) rooms.add(room);
      if (declared?.scenario) scenarios.add(declared.scenario);
    }
    const files = this.filesFor(owner);
    for (const folder of scenarios) for (const room of insertableRooms(files, folder)) rooms.add(room);
    return rooms;
  }
}

/** Every room that a scenario might put in. One with a fault puts in none. */
export function insertableRooms(files: Files, folder: Path): Path[] {
  try {
    return surveyScenario(files, folder).tasks.flatMap((task) => (task.does === "insert" ? task.rooms : []));
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}

function file(index: Map<string, Path[]>, names: readonly string[], plugin: Path): void {
  for (const name of new Set(names)) index.set(name, [...(index.get(name) ?? []), plugin]);
}
