// Gathers what flags, variables and mummer.toml say, and refuses names that are no setting.

import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { diffChars } from "diff";
import { parse, TomlError, type TomlTable } from "smol-toml";
import { Refusal } from "../protocol/errors.ts";
import { LIMITS } from "../protocol/limits.ts";
import { isLinkVariable } from "./link-variables.ts";
import { SETTINGS } from "./settings-schema.ts";

export interface Given {
  readonly value: unknown;
  /** How to name it to whoever gave it. */
  readonly where: string;
}

/** By key: `telnet_port`, `limits.turn_ms`. */
export type Source = ReadonlyMap<string, Given>;

export const SECRETS = "secrets.";

const SECRET_VARIABLE = /^MUMMER_SECRETS_(\w+)$/;
const KEYS = [...Object.keys(SETTINGS), ...Object.keys(LIMITS).map((name) => `limits.${name}`)];
const KEY_BY_VARIABLE = new Map(KEYS.map((key) => [`MUMMER_${key.replace(".", "_").toUpperCase()}`, key]));
export const FILE_KEYS = KEYS.filter((key) => key !== "world");

export function fromFlags(flags: Readonly<Record<string, unknown>>): Source {
  const given = Object.entries(flags).filter(([, value]) => value !== undefined);
  return new Map(given.map(([key, value]) => [key, { value, where: `--${key.replaceAll("_", "-")}` }]));
}

export function fromVariables(env: NodeJS.ProcessEnv): Source {
  const source = new Map<string, Given>();
  for (const [name, value] of Object.entries(env)) {
    const secret = SECRET_VARIABLE.exec(name)?.[1];
    if (!name.startsWith("MUMMER_") || !value || (!secret && isLinkVariable(name, value))) continue;
    const key = secret ? SECRETS + secret.toLowerCase() : KEY_BY_VARIABLE.get(name);
    if (key === undefined) {
      throw new Refusal(
        `The variable ${name} is not a setting. Did you mean ${nearest(name, [...KEY_BY_VARIABLE.keys(), "MUMMER_SECRETS_NAME"])}?`,
      );
    }
    source.set(key, { value, where: name });
  }
  return source;
}

export function fromFile(file: string): Source {
  const { limits = {}, secrets = {}, moved = {}, ...rest } = readToml(file);
  const source = secretsOf(file, secrets).set("moved", { value: moved, where: `${file}: moved` });
  if (typeof limits !== "object" || Array.isArray(limits)) {
    throw new Refusal(`${file}: limits must be a section: a line [limits], then a line for each limit.`);
  }
  const limitEntries = Object.entries(limits).map(([name, value]): [string, unknown] => [`limits.${name}`, value]);
  for (const [key, value] of [...Object.entries(rest), ...limitEntries]) {
    if (!FILE_KEYS.includes(key))
      throw new Refusal(`${file}: ${JSON.stringify(key)} is not a setting. ${hintFor(key, value)}`);
    source.set(key, { value, where: `${file}: ${key}` });
  }
  return source;
}

function secretsOf(file: string, section: TomlTable[string]): Map<string, Given> {
  if (typeof section !== "object" || Array.isArray(section)) {
    throw new Refusal(`${file}: secrets must be a section: a line [secrets], then a line for each secret.`);
  }
  const source = new Map<string, Given>();
  for (const [name, value] of Object.entries(section)) {
    if (!/^\w+$/.test(name)) throw new Refusal(`${file}: a secret's name has only letters, digits and _.`);
    // A line added to the end of the file lands here, whatever it was meant for.
    if (FILE_KEYS.includes(name)) throw new Refusal(`${file}: ${name} is a setting. Move it above the [secrets] line.`);
    if (Object.hasOwn(LIMITS, name)) throw new Refusal(`${file}: ${name} is a limit. Move it under a [limits] line.`);
    source.set(SECRETS + name.toLowerCase(), { value, where: `${file}: ${SECRETS}${name}` });
  }
  return source;
}

function readToml(file: string): TomlTable {
  const text = readText(file);
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const [reason] = error.message.split("\n");
    const lines = text.split(/\r?\n/).slice(0, error.line);
    const fault = `${file}:${error.line}:${error.column}: ${reason}`;
    if (lines.some((earlier) => /^[\s["']*secrets?\b/i.test(earlier))) throw new Refusal(`${fault}.`);
    const line = lines[error.line - 1] ?? "";
    // A URL may hold a password or a webhook's token. A no-break space or a lone CR looks right in an editor.
    const shown = line
      .replace(/:\/\/.*@/, "://...@")
      .replace(/(https?:\/\/[^/\s]+\/)[^\s"',\]]+/gi, "$1...")
      .slice(0, 80)
      .replace(/[^\S \t]|\p{C}/gu, (hidden) => `<${codePointOf(hidden)}>`);
    throw new Refusal(`${fault}, in the line: ${shown}`);
  }
}

function readText(file: string): string {
  try {
    const bytes = readFileSync(file);
    if (!isUtf8(bytes)) throw new Error("it is not UTF-8 text; save it again as UTF-8");
    return new TextDecoder().decode(bytes);
  } catch (error) {
    throw new Refusal(`Cannot read ${file}: ${(error as Error).message}.`);
  }
}

function codePointOf(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}

function hintFor(key: string, value: unknown): string {
  const bare = key.replace(/^limits\./, "");
  if (bare.startsWith("/")) return "Move it under a [moved] line.";
  if (bare === "world") return "The world is the folder that holds this file; choose another with --world.";
  if (FILE_KEYS.includes(bare)) return `Move ${bare} above the [limits] line.`;
  if (FILE_KEYS.includes(`limits.${key}`)) return "Move it under a [limits] line.";
  const isWebhook = typeof value === "string" && /^\s*https?:\/\/[^/]+\/./i.test(value);
  if (isWebhook) return "If it is a secret, move it under a [secrets] line.";
  if (bare === key) return `Did you mean ${nearest(key, [...FILE_KEYS, "limits", "secrets", "moved"])}?`;
  // A line added to the end of the file lands under [limits], whatever it was meant for.
  const meant = nearest(bare, [...Object.keys(LIMITS), ...Object.keys(SETTINGS)]) ?? "";
  return meant in LIMITS ? `Did you mean limits.${meant}?` : `Did you mean ${meant}, above the [limits] line?`;
}

/** The known name that has the largest share of its characters in common. */
function nearest(name: string, known: readonly string[]): string | undefined {
  const likeness = (other: string): number => {
    const common = diffChars(name.slice(0, 80), other, { ignoreCase: true }).filter(
      (part) => !part.added && !part.removed,
    );
    return common.reduce((sum, part) => sum + part.value.length, 0) / (name.length + other.length);
  };
  return known.toSorted((a, b) => likeness(b) - likeness(a))[0];
}
