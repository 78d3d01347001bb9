// One load of a script: its globals, what it declared, and the libraries that it drew in.

import { type Chunk, type ChunkVersion, type Environment, type LuaValue, type Ref, ScriptError } from "../lua/api.ts";
import { Refusal } from "../protocol/errors.ts";
import { type ActorId, isStd, type Path, pathOf, scriptKind, WORLD } from "../protocol/ids.ts";
import { type Rename, renamed } from "../protocol/renaming.ts";
import { heapBytes, sharingParts } from "../runtime/heap.ts";
import type { Source } from "../scripts/source.ts";
import { demand, denyLoading } from "../world/authority.ts";
import { type Declarations, noDeclarations, type Where } from "../world/blueprint.ts";
import type { Pattern } from "../world/patterns.ts";
import type { World } from "../world/world.ts";
import { compiled } from "./chunks.ts";
import { demandEdition } from "./editions.ts";
import { ownNames } from "./later-names.ts";
import { anyValue } from "./params.ts";
import type { Body, CallingProgram, Scope } from "./scope.ts";
import { trimVocabulary } from "./vocabulary.ts";

export interface Action {
  readonly verbs: readonly string[];
  /** Empty if it takes whatever follows the verb. */
  readonly nouns: readonly string[];
  readonly handler: Ref | string;
  readonly inherited: boolean;
  readonly where: Where;
}

export interface MenuEntry {
  readonly line: string;
  readonly label: string | Ref | undefined;
}

export interface Panel {
  readonly title: string;
  /** The player's fields on which its text depends. */
  readonly fields: readonly string[];
  readonly render: Ref;
}

export interface PluginRule {
  readonly name: string;
  readonly claims: Ref | undefined;
  readonly handler: Ref;
}

export interface CommandRule {
  readonly handler: Ref;
  readonly pattern: Pattern | undefined;
  readonly prefers: Ref | undefined;
}

export interface PluginRules {
  readonly commands: Map<string, CommandRule>;
  readonly triggers: PluginRule[];
  readonly watchers: PluginRule[];
  routes?: Map<string, Ref>;
  /** The functions of its veils and guards, in the order declared. */
  checks?: Ref[];
}

export interface ProgramOptions {
  readonly world: World;
  readonly id: ActorId;
  readonly body: Body | undefined;
  readonly env: Environment<Scope>;
  readonly read: (path: Path) => Source | undefined;
  /** Given if it is a plugin, and so not the script of the object that it runs in. */
  readonly plugin?: Path;
}

/** All that a load has made, as an image of the VM can hold it. */
export interface ProgramParts extends Pick<Program, "env" | "plugin"> {
  /** Only release 0.1.0 kept the public functions here. */
  readonly made: object & { readonly publics?: ReadonlySet<object> };
  readonly libraries: readonly (readonly [ChunkVersion, LuaValue<Scope> | undefined])[] | undefined;
}

export { compiled };

const UNDECLARED = noDeclarations();
const UNDECLARED_BYTES = heapBytes(UNDECLARED);
/** What is kept of each library besides its code and its value. */
const LIBRARY_BYTES = 100;
const SLOT_BYTES = 24;

/** A program is also the scope in which its own top level runs. */
export class Program implements CallingProgram {
  readonly world: World;
  readonly id: ActorId;
  readonly body: Body | undefined;
  readonly task = undefined;
  readonly env: Environment<Scope>;
  readonly declared: Declarations = noDeclarations();
  actions: Action[] = [];
  readonly plugin: Path | undefined;
  rules: PluginRules | undefined;
  menu: MenuEntry[] | undefined;
  panels: Panel[] | undefined;
  named: [name: string, where: Where][] = [];
  /** Every library so far, with what it gave; undefined while its top level runs. */
  libraries: Map<Source, LuaValue<Scope> | undefined> | undefined;
  declaring = false;
  /** How many `inherit` calls are under way. */
  inheriting = 0;
  /** What was wrong with the first declaration that had to be left out. */
  excess: string | undefined;
  /** Rises whenever `parts` would give something new. */
  revision = 0;
  private declaredBytes: number | undefined;
  private readonly read: ProgramOptions["read"];
  private inheritedExports: Map<string, Ref> | undefined;

  constructor({ world, id, body, env, read, plugin }: ProgramOptions) {
    this.plugin = plugin;
    this.world = world;
    this.id = id;
    this.body = body;
    this.env = env;
    this.read = read;
  }

  static from(
    options: Omit<ProgramOptions, "env" | "plugin">,
    { env, plugin, made, libraries }: ProgramParts,
    sourceOf: (wanted: ChunkVersion) => Source | undefined,
  ): Program {
    const { publics, ...fields } = made;
    const program = Object.assign(new Program({ ...options, env, plugin }), fields);
    for (const ref of publics ?? []) program.makePublic({ ref, type: "function" });
    // An old library has already run, so its text is not needed again.
    const source = (chunk: ChunkVersion): Source =>
      sourceOf(chunk) ?? { path: chunk.name, version: chunk.version, text: "" };
    program.libraries = libraries && new Map(libraries.map(([chunk, value]) => [source(chunk), value]));
    return program;
  }

  parts(): ProgramParts {
    const { env, plugin, declared, actions, rules, menu, panels, inheritedExports, libraries } = this;
    const made = { declared, actions, rules, menu, panels, inheritedExports };
    return {
      ...{ env, plugin, made },
      libraries: libraries && [...libraries].map(([{ path, version }, value]) => [{ name: path, version }, value]),
    };
  }

  get program(): Program {
    return this;
  }

  /** The memory that this program holds outside the VM, beyond what an empty one would. */
  get bytes(): number {
    if (this.declaring) return 0;
    this.declaredBytes ??= this.weighDeclared();
    let bytes = this.declaredBytes;
    for (const value of this.libraries?.values() ?? []) bytes += LIBRARY_BYTES + bytesOutsideVm(value);
    return bytes;
  }

  /** Runs the top level, once. Throws a ScriptError. */
  load(source: Source): void {
    this.declaring = true;
    try {
      this.env.run(this.chunkOf(source), this);
    } finally {
      this.declaring = false;
    }
    if (this.world.ownerOf(source.path) !== WORLD) this.excess = trimVocabulary(this, source.path);
    // Nothing is declared from now on, so what is empty can be shared, and lists need no room to grow.
    Object.assign(this.declared, sharingParts(this.declared, UNDECLARED));
    this.actions = this.actions.slice();
    this.named = this.named.slice();
  }

  /** Gives what the library returned, or true. It runs once however often it is required. */
  require(path: Path): LuaValue<Scope> {
    return this.loadOnce(path, (chunk) => anyValue(this.env.run(chunk, this), 0) ?? true);
  }

  /** Gives a table of the functions that there are once the parent has run. */
  inherit(path: Path): LuaValue<Scope> {
    return this.loadOnce(path, (chunk) => {
      const number = this.declared.fields.get("number");
      this.inheriting++;
      try {
        this.env.run(chunk, this);
      } finally {
        this.inheriting--;
      }
      // A number names one script, so it is not handed down.
      if (number === undefined) this.declared.fields.delete("number");
      else this.declared.fields.set("number", number);
      this.inheritedExports = new Map([...(this.inheritedExports ?? []), ...this.ownExports()]);
      return { table: [...this.env.functions()].flat() };
    });
  }

  needEdition(path: Path, edition: number): void {
    demand(denyLoading(this.world, this.world.ownerOf(this.plugin ?? this.id), path));
    // Every library of std is tried by itself, even in a world that has no use for it.
    if (isStd(this.id) && scriptKind(pathOf(this.id)) === "lib" && !this.body) return;
    demandEdition(path, this.read(path), edition);
  }

  /** Takes in the moves that `rename` stands for, so that the top level need not run again. */
  followMoves(rename: Rename): void {
    this.revision++;
    Object.assign(this, renamed({ plugin: this.plugin }, rename));
    Object.assign(this.declared, renamed(this.declared, rename));
    const moved = (old: Source): Source => {
      const live = this.read(rename(old.path));
      return rename(old.path) === old.path ? old : live?.text === old.text ? live : { ...old, path: rename(old.path) };
    };
    this.libraries &&= new Map([...this.libraries].map(([source, value]) => [moved(source), value]));
  }

  function(name: string): Ref | undefined {
    const found = this.env.get(name);
    return found?.type === "function" ? found : undefined;
  }

  exported(name: string): Ref | undefined {
    return this.ownExports().get(name) ?? this.inheritedExports?.get(name);
  }

  exportNames(): string[] {
    return [...this.ownExports().keys(), ...(this.inheritedExports?.keys() ?? [])];
  }

  makePublic(fn: Ref): void {
    this.env.mark(fn);
  }

  isPublic(fn: Ref): boolean {
    return this.env.hasMarked(fn);
  }

  /** The globals, and every Lua value that is held from outside them. */
  *roots(): Iterable<Ref | Environment<Scope>> {
    yield this.env;
    for (const { handler } of this.actions) if (typeof handler !== "string") yield handler;
    for (const value of this.libraries?.values() ?? [])
      if (typeof value === "object" && value && "ref" in value) yield value;
    yield* this.inheritedExports?.values() ?? [];
    for (const { label } of this.menu ?? []) if (typeof label === "object") yield label;
    yield* this.rules?.checks ?? [];
    for (const { render } of this.panels ?? []) yield render;
    if (!this.rules) return;
    yield* this.rules.routes?.values() ?? [];
    for (const { handler, prefers } of this.rules.commands.values()) yield* prefers ? [handler, prefers] : [handler];
    for (const { claims, handler } of [...this.rules.triggers, ...this.rules.watchers])
      yield* claims ? [claims, handler] : [handler];
  }

  private weighDeclared(): number {
    let bytes = heapBytes(this.declared) - UNDECLARED_BYTES;
    for (const action of this.actions) bytes += heapBytes({ ...action, handler: undefined });
    for (const { line, label } of this.menu ?? []) bytes += heapBytes([line, typeof label === "string" && label]);
    for (const named of this.named) bytes += heapBytes(named);
    for (const name of this.inheritedExports?.keys() ?? []) bytes += heapBytes(name);
    return bytes;
  }

  private ownExports(): Map<string, Ref> {
    const table = this.env.get("exports");
    return table?.type === "table" ? this.env.functions(table) : new Map();
  }

  private chunkOf(source: Source): Chunk {
    const chunk = compiled(this.world, source);
    for (const name of ownNames(source, chunk)) this.env.hideBuiltin(name);
    return chunk;
  }

  private loadOnce(path: Path, run: (chunk: Chunk) => LuaValue<Scope>): LuaValue<Scope> {
    demand(denyLoading(this.world, this.world.ownerOf(this.plugin ?? this.id), path));
    this.libraries ??= new Map();
    for (const [source, value] of this.libraries) {
      if (source.path !== path) continue;
      if (value === undefined) throw new Refusal(`${path} is still loading: the scripts need one another in a circle`);
      return value;
    }
    const source = scriptKind(path) === "data" ? undefined : this.read(path);
    if (!source) throw new Refusal(`no script at ${path}`);
    this.libraries.set(source, undefined);
    try {
      const value = run(this.chunkOf(source));
      this.libraries.set(source, value);
      this.revision++;
      return value;
    } catch (error) {
      this.libraries.delete(source);
      throw error;
    }
  }
}

export function ranTooLong(error: unknown): boolean {
  return error instanceof ScriptError && error.limit === "unyielding_ms";
}

/** Counts plain data, which is a copy. A Ref counts for nothing here, since it is measured with its VM. */
export function bytesOutsideVm(value: LuaValue<Scope> | undefined): number {
  if (typeof value !== "object" || value === null) return heapBytes(value);
  if ("table" in value)
    return value.table.reduce((sum: number, item) => sum + SLOT_BYTES + bytesOutsideVm(item), SLOT_BYTES);
  return "bytes" in value || "handle" in value ? heapBytes(value) : 0;
}

/** Turns a Refusal into a script's error. Any other exception is a fault of the engine, and is thrown again. */
export function asScriptError(error: unknown, where: string): ScriptError {
  if (error instanceof ScriptError) return error;
  if (error instanceof Refusal) return new ScriptError(`${where}: ${error.message}`, [], error.limit);
  throw error;
}
