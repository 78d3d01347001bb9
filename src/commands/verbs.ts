// What the first word of a line may mean: a command's name, its abbreviation, or its word in the world's language.

import { hasRole, type Role } from "../protocol/accounts.ts";
import type { Catalogue } from "../text/catalogue.ts";
import { fold } from "../text/fold.ts";
import { commandWords } from "../world/command-words.ts";
import type { World } from "../world/world.ts";
import type { Command } from "./command.ts";
import { COMMANDS } from "./index.ts";

export interface Meaning {
  /** The core command whose English name or alias it is. */
  readonly exact: Command | undefined;
  /** The core command that it names, begins or translates. */
  readonly command: Command | undefined;
  /** Whether it is only the beginning of that command's word. */
  readonly isShortened: boolean;
  /** The words to offer to actions and plugins: as typed, and then in English and in full. */
  readonly verbs: readonly string[];
}

const PREFIX = "words-command-";

let byName: Map<string, Command> | undefined;
let byBeginning: Map<string, Command> | undefined;
const translations = new WeakMap<Catalogue["files"], Map<string, string[]>>();

function commandNamed(word: string, role: Role): Command | undefined {
  byName ??= new Map(
    COMMANDS.flatMap((command) => [command.name, ...(command.aliases ?? [])].map((name) => [name, command])),
  );
  const command = byName.get(word);
  return command && hasRole(role, command.role ?? "player") ? command : undefined;
}

/** The list of commands is in the order in which they claim abbreviations. */
function commandBeginning(word: string): Command | undefined {
  if (!byBeginning) {
    byBeginning = new Map();
    for (const command of COMMANDS.filter(({ role }) => !role).reverse()) {
      const { name, shortest = 0 } = command;
      for (let length = shortest; length <= name.length; length++) byBeginning.set(name.slice(0, length), command);
    }
  }
  return byBeginning.get(word);
}

export function isReserved(command: Command | undefined): boolean {
  return command?.first === true || (command?.role !== undefined && !command.yields);
}

/** The English verbs that each word of the catalogue stands for. */
function translationsIn(text: Catalogue): Map<string, string[]> {
  let names = translations.get(text.files);
  if (names) return names;
  names = new Map();
  for (const key of text.keys(PREFIX)) {
    const name = key.slice(PREFIX.length);
    for (const word of new Set(commandWords(text, name).map(fold))) names.set(word, [...(names.get(word) ?? []), name]);
  }
  translations.set(text.files, names);
  return names;
}

export function meaningOf(world: World, verb: string, role: Role): Meaning {
  const exact = commandNamed(verb, role);
  if (exact?.name === verb) return { exact, command: exact, isShortened: false, verbs: [verb] };
  if (exact) return meaning(verb, exact, [exact.name], false, exact);
  const begun = commandBeginning(verb);
  const names = translationsIn(world.text).get(fold(verb)) ?? [];
  const translated = names.map((name) => commandNamed(name, role)).find(Boolean);
  // An entry may list a plugin's aliases, which mean no more than the plugin says.
  const isPlugins = !translated && world.index.pluginsWithVerb(verb).length > 0;
  // A whole word of the world's language comes before the beginning of an English one: `no` is `noroeste`.
  if (begun && (names.length === 0 || isPlugins)) return meaning(verb, begun, [begun.name], true);
  return meaning(verb, translated, isPlugins ? [] : names, false);
}

function meaning(
  verb: string,
  command: Command | undefined,
  names: readonly string[],
  isShortened: boolean,
  exact?: Command,
): Meaning {
  const verbs = isReserved(command) ? [verb] : [verb, ...names.filter((name) => name !== verb)];
  return { exact, command, isShortened, verbs };
}

/** The plugin's verb that the word begins. */
export function pluginVerbBeginning({ index }: World, word: string): string | undefined {
  return index.commands.flatMap(({ verb, aliases }) => [verb, ...aliases]).find((verb) => verb.startsWith(word));
}

/** The word of the world's language that this one begins. A reserved command's must be typed in full. */
export function translationBeginning(world: World, word: string): string | undefined {
  const typed = fold(word);
  const isCommand = (name: string): boolean => {
    const command = commandNamed(name, "admin");
    return command && !command.yields ? !isReserved(command) : world.index.pluginsWithVerb(name).length > 0;
  };
  for (const [whole, names] of translationsIn(world.text)) {
    const isForeign = whole !== typed && whole.startsWith(typed) && !commandNamed(whole, "admin");
    if (isForeign && names.every(isCommand)) return whole;
  }
  return undefined;
}

/** Whether it begins the word, in the world's language, for a command that must be typed in full. */
export function beginsReservedTranslation(world: World, word: string): boolean {
  const typed = fold(word);
  return [...translationsIn(world.text)].some(
    ([whole, names]) =>
      whole.startsWith(typed) &&
      !commandNamed(whole, "admin") &&
      names.some((name) => isReserved(commandNamed(name, "admin"))),
  );
}

/** The name of the command that would answer if no action or exit did, or else the word as typed. */
export function englishName(world: World, { exact, command, verbs }: Meaning): string {
  const [typed = ""] = verbs;
  const pluginsName = (words: readonly (string | undefined)[]): string | undefined =>
    world.index.commands.find(({ verb, aliases }) => [verb, ...aliases].some((word) => words.includes(word)))?.verb;
  const name = exact?.name ?? pluginsName(verbs) ?? command?.name ?? pluginsName([pluginVerbBeginning(world, typed)]);
  const translated = name === undefined ? translationBeginning(world, typed) : undefined;
  return name ?? (translated ? englishName(world, meaningOf(world, translated, "player")) : typed);
}
