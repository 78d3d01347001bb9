// Finds likely slips in scripts that load: a misspelt hook, or a global that nothing defines.

import { ScriptError } from "../lua/api.ts";
import { builtinNames } from "../lua/builtins.ts";
import { type GlobalUse, globalUses, isWrite } from "../lua/global-uses.ts";
import { type Path, resolvePath, type ScriptKind, scriptKind } from "../protocol/ids.ts";
import { HOOKS } from "../protocol/object-messages.ts";
import { pacer } from "../scripts/pacer.ts";
import type { Source } from "../scripts/source.ts";
import { eachToken, stringIn } from "../scripts/tokens.ts";
import { likelyName } from "../text/spelling.ts";
import { denyLoading } from "../world/authority.ts";
import type { World } from "../world/world.ts";
import { compiled } from "./chunks.ts";
import { SDK } from "./library.ts";

/** What one script's own text does with names. */
interface Usage {
  readonly uses: readonly GlobalUse[];
  readonly assigns: ReadonlySet<string>;
  readonly tests: ReadonlySet<string>;
  /** What it reads, and what it names in a string, as it may a handler or a timer. */
  readonly mentions: ReadonlySet<string>;
  /** The libraries that it names, even where they are loaded only later. */
  readonly requires: readonly Path[];
  /** Whether it can reach globals by names that it works out. */
  readonly isDynamic: boolean;
}

interface Slip {
  readonly line: number;
  /** Guessing at a name is slow, so it is done only for those that are shown. */
  describe(): string;
}

const BUILTINS = new Set(builtinNames(SDK));

const OBJECT_HOOKS = [...HOOKS, "on_create", "on_reload", "short", "long"];
const FIELD_SET_HOOKS = ["on_start", "on_enter", "on_leave", "on_timed_out", "onTimedOut", "on_close"];
const PLAYER_HOOKS = ["on_first_login", "render_room", "render_prompt"];

const LIKE_A_HOOK = /^(on|can)[_A-Z]/;
const NAME = /^[A-Za-z_]\w{0,79}$/;
const TOKENS_AT_ONCE = 2000;
const MOST_WARNINGS = 10;
/** Of a script's functions that nothing calls, so many are compared with the hooks. */
const MOST_UNCALLED = 100;
/** An undefined name is compared with so many others. */
const MOST_GUESSES = 500;

/** It remembers what it has read, so one serves for many scripts, but not past a change to any. */
export class Linter {
  private readonly world: World;
  private readonly usages = new Map<Path, Usage | undefined>();
  private readonly pace = pacer();

  constructor(world: World) {
    this.world = world;
  }

  /** Each begins `path:line:`. */
  async warningsOf(path: Path): Promise<string[]> {
    const own = await this.usageOf(path);
    if (!own) return [];
    const slipsAmong = (family: readonly Usage[]): Slip[] => [
      ...unknownHooks(scriptKind(path), own, family),
      ...undefinedReads(scriptKind(path), own, family),
    ];
    let slips = slipsAmong(await this.familyOf([path]));
    if (slips.length > 0) slips = slipsAmong(await this.familyOf([path, ...(await this.usersOf(path))]));
    const shown = slips.sort((a, b) => a.line - b.line).slice(0, MOST_WARNINGS);
    const more = slips.length > shown.length ? [`${path}: and ${slips.length - shown.length} more like these`] : [];
    return [...shown.map(({ line, describe }) => `${path}:${line}: ${describe()}`), ...more];
  }

  /** These scripts and all that they load, which share their globals. */
  private async familyOf(scripts: readonly Path[]): Promise<Usage[]> {
    const paths = new Set(scripts);
    const family: Usage[] = [];
    for (const path of paths) {
      const usage = await this.usageOf(path);
      if (usage) family.push(usage);
      for (const used of [...(this.world.library.summary(path)?.uses ?? []), ...(usage?.requires ?? [])])
        paths.add(used);
    }
    return family;
  }

  private async usersOf(path: Path): Promise<Path[]> {
    const { world } = this;
    const fileName = path.slice(path.lastIndexOf("/") + 1);
    const mayRequire = (user: Path): boolean =>
      scriptKind(path) === "lib" &&
      !denyLoading(world, world.ownerOf(user), path) &&
      (world.library.source(user)?.text.includes(fileName) ?? false);
    const users: Path[] = [];
    for (const [count, user] of [...world.library.paths()].entries()) {
      if (world.library.summary(user)?.uses.includes(path)) users.push(user);
      else if (mayRequire(user) && (await this.usageOf(user))?.requires.includes(path)) users.push(user);
      if (count % 100 === 0) await this.pace();
    }
    return users;
  }

  private async usageOf(path: Path): Promise<Usage | undefined> {
    if (!this.usages.has(path)) {
      await this.pace();
      const source = scriptKind(path) === "data" ? undefined : this.world.library.source(path);
      this.usages.set(path, source && (await usageIn(this.world, source, this.pace)));
    }
    return this.usages.get(path);
  }
}

interface Words {
  readonly strings: string[];
  /** The strings that are given to `require`. */
  readonly required: string[];
  namesEnv: boolean;
}

async function wordsIn(text: string, pace: () => Promise<void>): Promise<Words> {
  const words: Words = { strings: [], required: [], namesEnv: false };
  let count = 0;
  let requireAt = Number.NEGATIVE_INFINITY;
  for (const token of eachToken(text)) {
    if (count++ % TOKENS_AT_ONCE === 0) await pace();
    if (token.text === "require") requireAt = count;
    words.namesEnv ||= token.text === "_ENV";
    const string = stringIn(token);
    if (string === undefined) continue;
    words.strings.push(string);
    if (count <= requireAt + 2) words.required.push(string);
  }
  return words;
}

/** Undefined if it does not compile, as under a lower limit than it was saved with. */
async function usageIn(world: World, source: Source, pace: () => Promise<void>): Promise<Usage | undefined> {
  let uses: GlobalUse[];
  try {
    uses = globalUses(compiled(world, source)).filter(({ name }) => NAME.test(name));
  } catch (error) {
    if (error instanceof ScriptError) return undefined;
    throw error;
  }
  const namesOf = (fits: (use: GlobalUse) => boolean): string[] => uses.filter(fits).map(({ name }) => name);
  const { strings, required, namesEnv } = await wordsIn(source.text, pace);
  const reads = namesOf((use) => !isWrite(use));
  const requires = required.flatMap((written) => {
    const path = written && resolvePath(written, source.path);
    return path && !denyLoading(world, world.ownerOf(source.path), path) ? [path] : [];
  });
  return {
    uses: uses.sort((a, b) => a.line - b.line),
    assigns: new Set(namesOf(isWrite)),
    tests: new Set(namesOf(({ how }) => how === "tested")),
    mentions: new Set([...reads, ...strings.flatMap((string) => string.split(":", 1))]),
    requires,
    isDynamic: reads.includes("_G") || reads.includes("load") || namesEnv,
  };
}

/** The first use of each name that is used in such a way. */
function firstUses({ uses }: Usage, fits: (use: GlobalUse) => boolean): GlobalUse[] {
  const seen = new Set<string>();
  return uses.filter((use) => fits(use) && !seen.has(use.name) && seen.add(use.name));
}

function namesIn(family: readonly Usage[], which: "assigns" | "tests" | "mentions"): Set<string> {
  const names = new Set<string>();
  for (const usage of family) for (const name of usage[which]) names.add(name);
  return names;
}

function hooksOf(kind: ScriptKind): string[] {
  if (kind === "fieldset") return [...OBJECT_HOOKS, ...FIELD_SET_HOOKS];
  return kind === "lib" ? [...OBJECT_HOOKS, ...FIELD_SET_HOOKS, ...PLAYER_HOOKS] : OBJECT_HOOKS;
}

/** Functions that nothing calls, and whose names are much like a hook's. */
function unknownHooks(kind: ScriptKind, own: Usage, family: readonly Usage[]): Slip[] {
  const hooks = hooksOf(kind);
  const mentioned = namesIn(family, "mentions");
  const optional = [...namesIn(family, "tests")].filter((name) => LIKE_A_HOOK.test(name)).slice(0, MOST_UNCALLED);
  const unwritten = [...hooks, ...optional].filter((hook) => !own.assigns.has(hook));
  // A library's function may be there for scripts that have yet to be written.
  const isComplete = kind !== "lib" && !family.some(({ isDynamic }) => isDynamic);
  const uncalled = firstUses(
    own,
    ({ name, how }) => how === "defined" && !hooks.includes(name) && !mentioned.has(name),
  );
  return uncalled.slice(0, MOST_UNCALLED).flatMap(({ name, line }) => {
    const likely = likelyName(name, unwritten);
    if (!likely && !(isComplete && LIKE_A_HOOK.test(name))) return [];
    const advice = likely ? `. Did you mean ${likely}?` : "";
    return [{ line, describe: (): string => `${name} is not a hook of this script, and nothing calls it${advice}` }];
  });
}

function undefinedReads(kind: ScriptKind, own: Usage, family: readonly Usage[]): Slip[] {
  if (family.some(({ isDynamic }) => isDynamic)) return [];
  const assigned = namesIn(family, "assigns");
  const isOptional = (name: string): boolean => own.tests.has(name) && (kind === "lib" || LIKE_A_HOOK.test(name));
  const isUndefined = ({ name }: GlobalUse): boolean => !assigned.has(name) && !isOptional(name) && !BUILTINS.has(name);
  return firstUses(own, isUndefined).map(({ name, line }) => ({
    line,
    describe(): string {
      const likely = likelyName(name, [...new Set([...BUILTINS, ...own.assigns, ...assigned])].slice(0, MOST_GUESSES));
      return `nothing defines the global ${name}${likely ? `. Did you mean ${likely}?` : ""}`;
    },
  }));
}
