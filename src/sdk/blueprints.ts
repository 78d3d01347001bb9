// Loads scripts on trial, in a VM that is thrown away, and remembers what they declared.

import { ScriptError, type VmHost } from "../lua/api.ts";
import { createVm } from "../lua/vm.ts";
import { Refusal } from "../protocol/errors.ts";
import { isRoom, ownerOf, type Path, scriptKind } from "../protocol/ids.ts";
import { EMPTY_TABLE, numberOf } from "../protocol/values.ts";
import { Json } from "../scenario/json.ts";
import { parseNodes, purposeOf } from "../scenario/parse.ts";
import type { Source, Summary } from "../scripts/source.ts";
import { demand, denyEdit } from "../world/authority.ts";
import type { Blueprint } from "../world/blueprint.ts";
import type { World } from "../world/world.ts";
import { abilitiesOf, namesOf, shortOf, shownFields } from "./card.ts";
import { SDK } from "./library.ts";
import { asScriptError, Program } from "./program.ts";
import type { Scope } from "./scope.ts";

type Read = (path: Path) => Source | undefined;

interface Trial {
  /** Undefined if it did not load. */
  readonly blueprint: Blueprint | undefined;
  readonly stillHolds: () => boolean;
}

export class Blueprints {
  private readonly trials = new WeakMap<Source, Trial>();

  /** Throws a ScriptError if the script does not load. */
  inspect(world: World, path: Path, read: Read): Summary {
    const source = read(path);
    if (!source) throw new Refusal(`no script at ${path}`);
    if (scriptKind(path) === "data") return inspectData(source);
    const { program, blueprint } = loadOnTrial(world, source, read);
    const libraries = [...(program.libraries?.keys() ?? [])];
    this.trials.set(source, { blueprint, stillHolds: allLive(world, libraries) });
    const { objects, timers, rhythms, fields } = program.declared;
    return {
      uses: libraries.map((library) => library.path),
      number: numberOf(fields.get("number")),
      lively:
        isRoom(path) &&
        (objects.length + timers.length + rhythms.size > 0 || program.function("on_create") !== undefined),
    };
  }

  of(world: World, path: Path): Blueprint | undefined {
    const { library } = world;
    const source = library.source(path);
    if (!source || scriptKind(path) === "data") return undefined;
    if (!this.trials.get(source)?.stillHolds()) {
      try {
        this.inspect(world, path, (needed) => library.source(needed));
      } catch (error) {
        if (!(error instanceof ScriptError)) throw error;
        this.trials.set(source, { blueprint: undefined, stillHolds: unchanged(world, path) });
      }
    }
    return this.trials.get(source)?.blueprint;
  }
}

/** Only a scenario's two main files are known by name. What they include is checked when they are. */
function inspectData({ path, text }: Source): Summary {
  demand(denyEdit(ownerOf(path), path));
  const purpose = purposeOf(path);
  if (purpose) parseNodes(Json.parse(path, text), purpose);
  return { uses: [], number: undefined, lively: false };
}

function checkPlugin({ declared, actions }: Program): void {
  const { exits, scenery, objects, fields, landmarks } = declared;
  if (actions.length + exits.size + scenery.length + objects.length + fields.size + landmarks.length === 0) return;
  throw new Refusal("a plugin has no object of its own, so it declares only with command, trigger, on and add_help");
}

// These closures are made apart, so that they do not keep a trial's VM alive.
function allLive({ library }: World, sources: readonly Source[]): () => boolean {
  return () => sources.every((source) => library.source(source.path) === source);
}

function unchanged({ library }: World, path: Path): () => boolean {
  const stamp = library.stamp(path);
  return () => library.stamp(path) === stamp;
}

function loadOnTrial(world: World, source: Source, read: Read): { program: Program; blueprint: Blueprint } {
  const { path } = source;
  const host: VmHost<Scope> = {
    limits: world.limits,
    now: () => world.clock.now(),
    random: world.random,
    memoryAllowed: () => ({ bytes: world.limits.memory_bytes, limit: "memory_bytes" }),
    roots: () => program.roots(),
  };
  const plugin = scriptKind(path) === "plugin" ? path : undefined;
  const vm = createVm(SDK, host);
  const state = vm.savedTable(EMPTY_TABLE);
  const program: Program = new Program({ world, id: path, body: undefined, env: vm.environment(state), read, plugin });
  try {
    demand(denyEdit(ownerOf(path), path));
    program.load(source);
    state.capture();
    if (plugin) checkPlugin(program);
  } catch (error) {
    throw asScriptError(error, path);
  }
  const { declared, named } = program;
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
  return { program, blueprint: { declared, card, exports: program.exportNames(), missingHandlers } };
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
