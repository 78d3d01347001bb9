// Reads a scenario file's JSON so that every fault can name its line.

import { getNodeValue, type ParseError, parseTree, printParseErrorCode, type Node as Tree } from "jsonc-parser";
import { Refusal } from "../protocol/errors.ts";
import { homeOwnerOf, type Path, resolvePath, WORLD } from "../protocol/ids.ts";
import { countBelow } from "../runtime/sorted.ts";
import { untrusted } from "../text/stand-ins.ts";
import { describeStray } from "../text/stray.ts";
import type { ScenarioValue } from "./tasks.ts";

export class Json {
  readonly file: Path;
  /** The offset at which each line ends. */
  private readonly lineEnds: readonly number[];
  private readonly tree: Tree;
  /** What a message calls it. */
  private readonly label: string;

  private constructor(file: Path, lineEnds: readonly number[], tree: Tree, label: string) {
    this.file = file;
    this.lineEnds = lineEnds;
    this.tree = tree;
    this.label = label;
  }

  /** Comments and trailing commas are allowed. */
  static parse(file: Path, saved: string, isTrusted = homeOwnerOf(file) === WORLD): Json {
    const text = saved.replace(/^\uFEFF/, "");
    if ((text.match(/[[{]/g)?.length ?? 0) > MOST_BRACKETS)
      throw new Refusal(`${file}:1: a file holds at most ${MOST_BRACKETS} lists and objects`);
    const errors: ParseError[] = [];
    const tree = parseTree(text, errors, { allowTrailingComma: true });
    const [error] = errors;
    const lineEnds: number[] = [];
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lineEnds.push(at);
    if (tree && !isTrusted) distrustStrings(tree);
    if (tree && !error) return new Json(file, lineEnds, tree, "the file");
    const problem = printParseErrorCode(error?.error ?? 4)
      .replace(/(?<=.)[A-Z]/g, " $&")
      .toLowerCase();
    const { offset = 0, length = 0 } = error ?? {};
    const symbol = problem === "invalid symbol" ? ` ${describeSymbol(text.slice(offset, offset + length))}` : "";
    throw new Refusal(`${file}:${lineAt(lineEnds, offset)}: this is not JSON: ${problem}${symbol}`);
  }

  get where(): string {
    return `${this.file}:${lineAt(this.lineEnds, this.tree.offset)}`;
  }

  get length(): number {
    return this.tree.length;
  }

  /** A key that no other part of any file has. */
  get identity(): string {
    const steps: (string | number)[] = [];
    for (let at = this.tree; at.parent; at = at.parent) {
      if (at.parent.type === "array") steps.push(at.parent.children?.indexOf(at) ?? 0);
      else if (at.type === "property") steps.push(String(at.children?.[0]?.value));
    }
    return `${this.file} ${steps.join(" ")}`;
  }

  fault(message: string): Refusal {
    return new Refusal(`${this.where}: ${message}`);
  }

  /** A list, or one thing where a list could be. */
  items(): Json[] {
    return this.tree.type === "array" ? (this.tree.children ?? []).map((item) => this.at(item, "a node")) : [this];
  }

  entries(): Map<string, Json> {
    if (this.tree.type !== "object") throw this.wrong("an object in braces");
    const entries = new Map<string, Json>();
    for (const property of this.tree.children ?? []) {
      const [key, value] = property.children ?? [];
      if (!key || !value) continue;
      const name = String(key.value);
      if (entries.has(name)) throw this.at(key, name).fault(`"${name}" is given twice`);
      entries.set(name, this.at(value, name));
    }
    return entries;
  }

  scalar(): ScenarioValue {
    if (["string", "number", "boolean"].includes(this.tree.type)) return this.tree.value as ScenarioValue;
    throw this.wrong("a string, a number, true or false");
  }

  string(): string {
    if (this.tree.type === "string" && this.tree.value !== "") return String(this.tree.value);
    throw this.wrong("a string");
  }

  boolean(): boolean {
    if (this.tree.type === "boolean") return Boolean(this.tree.value);
    throw this.wrong("true or false");
  }

  number(expected: string, fits: (value: number) => boolean): number {
    const value = Number(this.tree.value);
    if (this.tree.type === "number" && Number.isFinite(value) && fits(value)) return value;
    throw this.wrong(expected);
  }

  /** Read as a script in the same folder would read it. */
  path(): Path {
    const path = resolvePath(this.string(), this.file);
    if (!path) throw this.wrong("a path");
    return path;
  }

  private wrong(expected: string): Refusal {
    return this.fault(
      `${this.label} should be ${expected}, not ${JSON.stringify(getNodeValue(this.tree)).slice(0, 60)}`,
    );
  }

  private at(tree: Tree, label: string): Json {
    return new Json(this.file, this.lineEnds, tree, label);
  }
}

/** Keeps the parser's recursion, and the time that a file takes, within bounds. */
const MOST_BRACKETS = 2000;

/** Marks a builder's strings as untrusted here, since they reach scripts and messages without passing a VM. */
function distrustStrings(tree: Tree): void {
  if (tree.type === "string") Object.assign(tree, { value: untrusted(tree.value) });
  tree.children?.forEach(distrustStrings);
}

function describeSymbol(symbol: string): string {
  const stray = /[^ -~]/u.exec(symbol)?.[0];
  return stray ? `(${describeStray(stray)})` : symbol.slice(0, 40);
}

function lineAt(lineEnds: readonly number[], offset: number): number {
  return 1 + countBelow(lineEnds, offset);
}
