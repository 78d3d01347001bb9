// Loads a script on trial, in a VM that is thrown away, and weighs what is kept of it.

import { type Code, ScriptError, type VmHost } from "../lua/api.ts";
import { createVm } from "../lua/vm.ts";
import { overLimit, Refusal } from "../protocol/errors.ts";
import { type ActorId, isRoom, type Path, pathOf, scriptKind, WORLD } from "../protocol/ids.ts";
import { EMPTY_TABLE, numberOf, type Table } from "../protocol/values.ts";
import { heapBytes } from "../runtime/heap.ts";
import { Json } from "../scenario/json.ts";
import { parseNodes, purposeOf } from "../scenario/parse.ts";
import type { Library } from "../scripts/library.ts";
import type { Read, Source, Summary } from "../scripts/source.ts";
import { untrusted } from "../text/stand-ins.ts";
import { demand, denyEdit } from "../world/authority.ts";
import type { Blueprint } from "../world/blueprint.ts";
import type { World } from "../world/world.ts";
import { abilitiesOf, namesOf, shortOf, shownFields } from "./card.ts";
import { compiledAlready, isWorldCode } from "./chunks.ts";
import { keepsBuiltin } from "./later-names.ts";
import { SDK } from "./library.ts";
import { asScriptError, Program } from "./program.ts";
import type { Scope } from "./scope.ts";

export interface Trial {
  /** The script itself and each one that it asked for, as they were. */
  readonly basis: readonly (readonly [Path, Source | undefined])[];
  /** The latest move when it was tried. */
  readonly move: number;
  /** Undefined if it did not load. */
  readonly blueprint: Blueprint | undefined;
  /** Holding it here saves compiling it again. */
  readonly chunk: Code | undefined;
  /** What a builder is charged for the script. */
  readonly bytes: number;
}

interface Loaded {
  readonly program: Program;
  readonly state: Table;
}

/** The records of a script, and of the room that it may be. Each is also work when a library changes. */
const SCRIPT_BYTES = 8 * 1024;
/** Each is watched for changes, whether it exists or not. */
const MOST_LIBRARIES = 32;
const LIBRARY_BYTES = 256;

/** Whether none of the scripts that a trial read has changed since. */
export function stillHolds({ basis }: Pick<Trial, "basis">, library: Library): boolean {
  return basis.every(([path, source]) => library.source(path) === source);
}

/** Takes a path, or the id of a cell. The outcome is an error for the author if it does not load. */
export function loadOnTrial(world: World, id: Path | ActorId, read: Read): { trial: Trial; outcome: Summary | Error } {
  const path = pathOf(id);
  const source = read(path);
  if (!source) throw new Refusal(`no script at ${path}`);
  const isBuilders = world.ownerOf(path) !== WORLD;
  const basis = new Map<Path, Source | undefined>([[path, source]]);
  const readLibrary: Read = (needed) => {
    if (isBuilders && basis.size > MOST_LIBRARIES && !basis.has(needed))
      throw new Refusal(`a builder's script may ask for at most ${MOST_LIBRARIES} others`);
    return basis.set(needed, read(needed)).get(needed);
  };
  let blueprint: Blueprint | undefined;
  let outcome: Summary | Error;
  try {
    const loaded = scriptKind(path) === "data" ? checkData(world, source) : load(world, id, source, readLibrary);
    blueprint = loaded && blueprintOf(loaded);
    outcome = loaded ? summaryOf(loaded.program) : { uses: [], number: undefined, lively: false };
  } catch (error) {
    if (!(error instanceof ScriptError || error instanceof Refusal)) throw error;
    // A syntax error quotes the script, and is passed on to whoever tries to use it.
    if (isBuilders) error.message = untrusted(error.message);
    outcome = error;
  }
  const chunk = compiledAlready(source);
  const fault = outcome instanceof Error ? outcome.message : undefined;
  const overhead = SCRIPT_BYTES + LIBRARY_BYTES * basis.size + (chunk?.bytes ?? 0);
  const bytes = isBuilders ? overhead + heapBytes([source.text, blueprint, fault, [...basis.keys()]]) : 0;
  return { trial: { basis: [...basis], move: world.library.moves.latest, blueprint, chunk, bytes }, outcome };
}

function summaryOf(program: Program): Summary {
  const { objects, timers, rhythms, fields, virtual } = program.declared;
  return {
    uses: [...(program.libraries?.keys() ?? [])].map((library) => library.path),
    number: numberOf(fields.get("number")),
    lively:
      isRoom(program.id) &&
      (objects.length + timers.length + rhythms.size > 0 || program.function("on_create") !== undefined),
    ...(virtual && { virtual }),
  };
}

/** Only a scenario's two main files are known by name. What they include is checked when they are. */
function checkData(world: World, { path, text }: Source): undefined {
  demand(denyEdit(world, world.ownerOf(path), path));
  const purpose = purposeOf(path);
  if (purpose) parseNodes(Json.parse(path, text, world.ownerOf(path) === WORLD), purpose);
}

/** One of std's libraries that a world's plugin inherits. It is tried as a plugin, but adds nothing by itself. */
function isFeature(path: Path): boolean {
  return path.startsWith("/std/lib/features/");
}

function checkPlugin({ declared, actions }: Program): void {
  const { exits, scenery, objects, fields, landmarks } = declared;
  if (actions.length + exits.size + scenery.length + objects.length + fields.size + landmarks.length === 0) return;
  throw new Refusal("a plugin has no object of its own, so it declares only with command, trigger, on and add_help");
}

function load(world: World, id: ActorId, source: Source, read: Read): Loaded {
  const { path } = source;
  const { builder_code_bytes } = world.limits;
  let codeBytes = 0;
  const host: VmHost<Scope> = {
    limits: world.limits,
    untrusted: world.ownerOf(path) !== WORLD,
    now: () => world.clock.now(),
    random: world.random,
    memoryAllowed: () => ({ bytes: world.limits.memory_bytes, limit: "memory_bytes" }),
    roots: () => program.roots(),
    keepsBuiltin,
    useCode(chunk: Code): void {
      if (!isWorldCode(world, chunk)) codeBytes += chunk.bytes;
      if (codeBytes > builder_code_bytes)
        throw overLimit("too much compiled code", "builder_code_bytes", builder_code_bytes);
    },
  };
  const plugin = scriptKind(path) === "plugin" || isFeature(path) ? path : undefined;
  const vm = createVm(SDK, host);
  const state = vm.savedTable(EMPTY_TABLE);
  const program: Program = new Program({ world, id, body: undefined, env: vm.environment(state), read, plugin });
  let captured: Table;
  try {
    demand(denyEdit(world, world.ownerOf(path), path));
    program.load(source);
    captured = state.capture();
    if (plugin) checkPlugin(program);
  } catch (error) {
    throw asScriptError(error, path);
  }
  // A script that is already live goes on without what was left out of it.
  if (program.excess && world.library.source(path) !== source) throw new ScriptError(program.excess);
  return { program, state: captured };
}

function blueprintOf({ program, state }: Loaded): Blueprint {
  const { world, id: path, declared, named } = program;
  const card = {
    ...namesOf(path, declared, firstShort(program)),
    ...abilitiesOf(program),
    exits: [...declared.exits.keys()],
    hasScenery: declared.scenery.length > 0,
    rhythms: [],
    fields: shownFields(world, (key) => declared.fields.get(key) ?? null),
  };
  // A library may name handlers that the scripts built on it are to define.
  const missing = scriptKind(path) === "lib" ? [] : named.filter(([name]) => !program.function(name));
  const missingHandlers = missing.map(([name, where]) => `${where}: there is no global function ${name}`);
  return { declared, card, exports: program.exportNames(), missingHandlers, ...(state.table.length > 0 && { state }) };
}

/** `short()` may count on `state` that `on_create` has yet to set up. */
function firstShort(program: Program): string | undefined {
  try {
    return shortOf(program);
  } catch (error) {
    asScriptError(error, program.id);
    return program.declared.short;
  }
}
