// What is wrong in a world's catalogue. None of it stops a save or a start, since a broken entry is passed over.

import { homeOwnerOf, type Path, scriptKind, WORLD } from "../protocol/ids.ts";
import { cataloguePath, ENGLISH, isFluent, LANGUAGE_CODE, packageCatalogue } from "../scripts/catalogue-files.ts";
import { FUNCTION_NAMES } from "../text/catalogue.ts";
import { type Entry, outlineOf, type Reference } from "../text/entries.ts";
import type { World } from "./world.ts";

type Scripts = Pick<World, "library" | "index">;

/** A string in a script that could be a key, and whether something is joined to its end. */
const LITERAL = /["']([A-Za-z][\w-]*)["'](\s*\.\.)?/g;

let builtIn: ReadonlyMap<string, readonly string[]> | undefined;

/** The variables of each of the package's keys. */
function builtInKeys(): ReadonlyMap<string, readonly string[]> {
  builtIn ??= new Map(
    outlineOf(packageCatalogue(ENGLISH)?.text ?? "").entries.map(({ key, explained }) => [key, explained]),
  );
  return builtIn;
}

export function allCatalogueFaults(world: Scripts & Pick<World, "settings" | "text">): string[] {
  const paths = [...world.library.paths()].filter((path) => isFluent(path) && homeOwnerOf(path) === WORLD);
  return [...languageFaults(world), ...paths.flatMap((path) => catalogueFaults(world, path))];
}

export function languageFaults({ settings: { language }, text }: Pick<World, "settings" | "text">): string[] {
  const isEnglish = new Intl.Locale(language).language === ENGLISH;
  if (isEnglish || text.files.some((file) => file.language !== ENGLISH)) return [];
  return [`mummer.toml: language: there is no ${cataloguePath(language).slice(1)}, so the game is in English`];
}

/** Each begins `path:line:`. */
export function catalogueFaults(world: Scripts, path: Path): string[] {
  if (!LANGUAGE_CODE.test(/^\/text\/(.*)\.ftl$/.exec(path)?.[1] ?? ""))
    return [
      `${path}:1: this file is never read. A catalogue is named for its language, as text/fr.ftl or text/pt-BR.ftl`,
    ];
  const { entries, errors, slips } = outlineOf(world.library.source(path)?.text ?? "");
  const defined = new Set([...entries.map(({ key }) => key), ...keysBeneath(world, path)]);
  const referred = new Set(entries.flatMap(({ references }) => references.map((to) => to.to === "entry" && to.name)));
  // Reading every script is left until a key needs it.
  let worldsKeys: ((key: string) => boolean) | undefined;
  const isWorlds = (key: string): boolean => {
    worldsKeys ??= keysOfWorld(world);
    return worldsKeys(key);
  };
  const firstLines = new Map(entries.toReversed().map(({ key, line }) => [key, line]));
  const faults = [...errors.map(({ line, message }) => ({ line, message: `syntax error: ${message}` })), ...slips];
  for (const entry of entries) {
    const { key, line } = entry;
    if (firstLines.get(key) !== line)
      faults.push({ line, message: `${key} is already on line ${firstLines.get(key)}` });
    if (!builtInKeys().has(key) && !key.startsWith("-") && !referred.has(key) && !isWorlds(key))
      faults.push({ line, message: `unknown key ${key}: it is not in \`mummer text\`, and no script names it` });
    for (const reference of entry.references) {
      const fault = referenceFault(entry, reference, defined);
      if (fault) faults.push({ line: reference.line, message: `${key}: ${fault}` });
    }
  }
  const inOrder = faults.sort((a, b) => a.line - b.line);
  return [...new Set(inOrder.map(({ line, message }) => `${path}:${line}: ${message}`))];
}

function referenceFault({ key }: Entry, { to, name }: Reference, defined: ReadonlySet<string>): string | undefined {
  switch (to) {
    case "entry":
      if (defined.has(name) || builtInKeys().has(name)) return undefined;
      return `there is no entry ${name}${builtInKeys().get(key)?.includes(name) ? `; write $${name} for the variable` : ""}`;
    case "function":
      return FUNCTION_NAMES.includes(name)
        ? undefined
        : `unknown function ${name}; there are ${FUNCTION_NAMES.join(", ")}`;
    case "variable": {
      // Only the script that asks for a world's own entry knows what it passes.
      const known = builtInKeys().get(key) ?? (/^(words|help|usage|topic)-/.test(key) ? [] : undefined);
      if (!known || known.includes(name)) return undefined;
      return `unknown variable $${name}; it has ${known.map((variable) => `$${variable}`).join(", ") || "none"}`;
    }
  }
}

/** The keys of the world's files that this one overrides, as `es-MX` does `es` and `en`. */
function keysBeneath({ library }: Scripts, path: Path): string[] {
  const language = /^\/text\/([a-z]{2,3})[.-]/.exec(path)?.[1] ?? ENGLISH;
  const beneath = [ENGLISH, language].map(cataloguePath).filter((other) => other !== path);
  return beneath.flatMap((other) => outlineOf(library.source(other)?.text ?? "").entries.map(({ key }) => key));
}

/** A script names a key whole, or by a beginning such as `"class-" .. name`. `status-FIELD` labels a field. */
function keysOfWorld({ library, index }: Scripts): (key: string) => boolean {
  const whole = new Set([
    ...index.commands.flatMap(({ verb }) => [`help-${verb}`, `usage-${verb}`, `words-command-${verb}`]),
    ...index.topics.flatMap(({ names, text }) =>
      text === undefined ? [`topic-${names[0]}`, `words-topic-${names[0]}`] : [],
    ),
  ]);
  const beginnings = new Set<string>();
  const scripts = [...library.paths()].filter((path) => homeOwnerOf(path) === WORLD && scriptKind(path) !== "data");
  const textOf = (path: Path): string => library.source(path)?.text ?? "";
  for (const path of scripts) {
    for (const [, literal = "", joined] of textOf(path).matchAll(LITERAL)) {
      // The package's beginnings would let every misspelling of its own keys through.
      if (joined && literal.endsWith("-") && !path.startsWith("/std/")) beginnings.add(literal);
      else whole.add(literal);
    }
  }
  return (key) => {
    const field = /^status-(.+)/.exec(key)?.[1];
    if (field && scripts.some((path) => textOf(path).includes(field))) return true;
    return whole.has(key) || [...beginnings].some((beginning) => key.startsWith(beginning));
  };
}
