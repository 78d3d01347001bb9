// The plugins that one VM has needed so far, each with its own globals and its own `state` for this object.

import type { SavedTable, Vm } from "../../src/lua/api.ts";
import type { ActorId, Path } from "../../src/protocol/ids.ts";
import type { Rename } from "../../src/protocol/renaming.ts";
import type { Table } from "../../src/protocol/values.ts";
import { Program, ranTooLong } from "../../src/sdk/program.ts";
import type { Body, Scope } from "../../src/sdk/scope.ts";
import type { World } from "../../src/world/world.ts";

/** The object in whose VM the plugins run. */
interface PluginHost extends Body {
  readonly world: World;
  readonly id: ActorId;
  savedState(plugin: Path): Table;
}

export interface Loaded {
  readonly state: SavedTable;
  program: Program | undefined;
  readonly stamp: number;
}

export class Plugins {
  /** Rises whenever `entries` would give something new. */
  revision = 0;
  private readonly host: PluginHost;
  private readonly vm: Vm<Scope>;
  private readonly loaded = new Map<Path, Loaded>();

  constructor(host: PluginHost, vm: Vm<Scope>) {
    this.host = host;
    this.vm = vm;
  }

  /** Whether the newest code has been tried. */
  isCurrent(path: Path): boolean {
    return this.loaded.get(path)?.stamp === this.host.world.library.stamp(path);
  }

  program(path: Path): Program | undefined {
    return this.loaded.get(path)?.program;
  }

  *programs(): Iterable<Program> {
    for (const { program } of this.loaded.values()) if (program) yield program;
  }

  /** Throws a ScriptError, and then the plugin is skipped here until it is saved again. */
  load(path: Path): void {
    try {
      this.loadAfresh(path);
    } catch (error) {
      // It was in time when it was saved, so the machine may only have been busy.
      if (!ranTooLong(error)) throw error;
      this.loadAfresh(path);
    }
  }

  private loadAfresh(path: Path): void {
    const { host, vm } = this;
    const { world, id } = host;
    const state = this.loaded.get(path)?.state ?? vm.savedTable(host.savedState(path));
    const source = world.library.source(path);
    const read = (needed: Path) => world.library.source(needed);
    const program = source && new Program({ world, id, body: host, env: vm.environment(state), read, plugin: path });
    const entry = { state, program, stamp: world.library.stamp(path) };
    this.restore(path, entry);
    try {
      if (source) program?.load(source);
    } catch (error) {
      entry.program = undefined;
      throw error;
    }
  }

  /** Has the plugin load again before its next use. Gives its `state`, if it is loaded. */
  outdate(path: Path): SavedTable | undefined {
    const loaded = this.loaded.get(path);
    if (loaded) this.restore(path, { ...loaded, stamp: -1 });
    return loaded?.state;
  }

  entries(): Iterable<[Path, Loaded]> {
    return this.loaded;
  }

  restore(path: Path, loaded: Loaded): void {
    this.loaded.set(path, loaded);
    this.revision++;
  }

  rename(rename: Rename): void {
    for (const [path, loaded] of [...this.loaded]) {
      if (rename(path) !== path && this.loaded.delete(path)) this.restore(rename(path), loaded);
    }
  }

  forEachState(visit: (state: SavedTable, plugin: Path) => void): void {
    this.loaded.forEach(({ state }, path) => void visit(state, path));
  }
}
