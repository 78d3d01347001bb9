// Goes through a file and those that it includes.

import { Refusal } from "../protocol/errors.ts";
import type { Path } from "../protocol/ids.ts";
import type { Files } from "./files.ts";
import { Json } from "./json.ts";
import type { Node, Purpose, Walk } from "./node.ts";
import { parseNodes } from "./parse.ts";
import type { ScenarioTask, ScenarioValue } from "./tasks.ts";

/** Files that each include the next twice would otherwise take for ever. */
const MOST_VISITS = 2000;
/** How many times more it costs to parse a text than to walk its nodes. */
const PARSING_COST = 4;
const TOO_LARGE = "this is more than a builder's scenario may go through";

export abstract class FileWalk implements Walk {
  readonly files: Files;
  readonly tasks: ScenarioTask[] = [];
  private readonly parsed = new Map<string, Node[]>();
  private readonly open: Path[] = [];
  private purpose: Purpose | undefined;
  private visits = 0;

  constructor(files: Files) {
    this.files = files;
  }

  abstract admits(node: Node): boolean;
  abstract happens(about: Json, what: string, chance: number): boolean;
  abstract draw<T extends { readonly weight: number }>(about: Json, options: readonly T[], amount: number): T[];
  abstract set(key: string, value: ScenarioValue): void;

  walkFolder(folder: Path): void {
    this.walk(`${folder}/scenario.json`, "values");
    this.walk(`${folder}/setup.json`, "tasks");
  }

  /** Does nothing if there is no such file. Throws a Refusal that begins `path:line:`. */
  walk(file: Path, purpose: Purpose | undefined): void {
    const text = this.files.read(file);
    if (text === undefined) return;
    const key = `${purpose} ${file}`;
    if (!this.parsed.has(key) && this.files.affords?.(PARSING_COST * text.length) === false)
      throw new Refusal(`${file}:1: ${TOO_LARGE}`);
    const nodes = this.parsed.get(key) ?? parseNodes(Json.parse(file, text, this.files.isTrusted?.(file)), purpose);
    this.parsed.set(key, nodes);
    this.purpose = purpose;
    this.open.push(file);
    for (const node of nodes) this.visit(node);
    this.open.pop();
  }

  visit(node: Node): void {
    if (++this.visits > MOST_VISITS) throw node.json.fault(`a scenario may go through at most ${MOST_VISITS} nodes`);
    if (this.files.affords?.(node.json.length) === false) throw node.json.fault(TOO_LARGE);
    if (this.admits(node) && this.happens(node.json, "chance", node.chance)) node.act(this);
  }

  include(file: Path, from: Json): void {
    if (this.open.includes(file)) {
      throw from.fault(
        `the files include one another in a circle: ${[...this.open.slice(this.open.indexOf(file)), file].join(" -> ")}`,
      );
    }
    if (this.files.read(file) === undefined) throw from.fault(`there is no file ${file}`);
    this.walk(file, this.purpose);
  }

  hasInserted(entry: Path | undefined): boolean {
    return this.tasks.some((task) => task.does === "insert" && task.entry === entry);
  }

  add(task: ScenarioTask): void {
    this.tasks.push(task);
  }
}
