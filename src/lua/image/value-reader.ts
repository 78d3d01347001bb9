// Reads what a ValueWriter wrote, making each object where it is first mentioned.

import { Refusal } from "../../protocol/errors.ts";
import { type Bound, ScriptError } from "../api.ts";
import { type Proto, type Slot, slot, Tag } from "../fengari.ts";
import { LuaFiber } from "../fiber.ts";
import { fixturesOf } from "../fixtures.ts";
import { Globals } from "../globals.ts";
import { Binding } from "../host.ts";
import { Run } from "../run.ts";
import type { Sandbox } from "../sandbox.ts";
import { Saved } from "../saved.ts";
import { LuaString } from "../strings.ts";
import { Table } from "../table.ts";
import { Closure, type Native, NativeClosure, Thread } from "../thread.ts";
import { LuaEnvironment } from "../vm.ts";
import { Input } from "./bytes.ts";
import { type ChunkFinder, findCode, type SavedCode } from "./code.ts";
import { Kind, SUSPENSIONS } from "./format.ts";

const NO_INPUT = new Input(new Uint8Array(0));

function tagOf(value: unknown): number {
  if (value instanceof LuaString) return Tag.string;
  if (value instanceof Table) return Tag.table;
  if (value instanceof Closure) return Tag.closure;
  if (value instanceof Thread) return Tag.thread;
  return value instanceof NativeClosure ? Tag.nativeClosure : Tag.native;
}

export class ValueReader {
  /** The piece that is being read. */
  input = NO_INPUT;
  readonly saved: Saved[] = [];
  private readonly sandbox: Sandbox;
  private readonly chunkFor: ChunkFinder;
  private readonly objects: unknown[] = [];

  constructor(sandbox: Sandbox, chunkFor: ChunkFinder) {
    this.sandbox = sandbox;
    this.chunkFor = chunkFor;
  }

  /** Gives a new cell. */
  value(kind = this.input.count()): Slot {
    switch (kind) {
      case Kind.nil:
        return slot(Tag.nil, null);
      case Kind.false:
      case Kind.true:
        return slot(Tag.boolean, kind === Kind.true);
      case Kind.integer:
        return slot(Tag.integer, this.input.integer());
      case Kind.float:
        return slot(Tag.float, this.input.float());
      case Kind.handle:
        return slot(Tag.handle, this.input.text());
      default: {
        const value = this.object(kind);
        return slot(tagOf(value), value);
      }
    }
  }

  /** The caller knows what was written here, and the piece's checksum has vouched for it. */
  data<T>(): T {
    return this.dataOf(this.input.count()) as T;
  }

  private dataOf(kind: number): unknown {
    const { input } = this;
    switch (kind) {
      case Kind.undefined:
        return undefined;
      case Kind.nil:
        return null;
      case Kind.false:
      case Kind.true:
        return kind === Kind.true;
      case Kind.integer:
        return input.integer();
      case Kind.float:
        return input.float();
      case Kind.text:
        return input.text();
      case Kind.bytes:
        return input.bytes();
      case Kind.array:
        return this.list();
      case Kind.set:
        return new Set(this.list());
      case Kind.map: {
        const map = new Map<unknown, unknown>();
        for (let left = input.count(); left > 0; left--) map.set(this.data(), this.data());
        return map;
      }
      case Kind.object:
        return this.fields();
      case Kind.environment:
        return new LuaEnvironment(this.globals());
      case Kind.fiber:
        return this.fiber();
      case Kind.scriptError: {
        const parts = this.list();
        const deliberate = parts.pop();
        return Object.assign(new ScriptError(...(parts as ConstructorParameters<typeof ScriptError>)), { deliberate });
      }
      case Kind.refusal:
        return new Refusal(...(this.list() as ConstructorParameters<typeof Refusal>));
      case Kind.error:
        return new Error(String(this.list()[0]));
      default:
        return this.object(kind);
    }
  }

  private list(): unknown[] {
    const items: unknown[] = [];
    for (let left = this.input.count(); left > 0; left--) items.push(this.data());
    return items;
  }

  private fields(): object {
    const fields: Record<string, unknown> = {};
    for (let name = this.data<string | undefined>(); name !== undefined; name = this.data()) fields[name] = this.data();
    return fields;
  }

  private globals(): Globals {
    return this.data<Table>().interceptor as Globals;
  }

  private fiber(): LuaFiber {
    const { input } = this;
    const run = new Run(this.globals(), undefined, true, this.data<Thread>());
    const fiber = new LuaFiber(run, input.count());
    run.suspension = SUSPENSIONS[input.count()];
    run.overlay = this.data();
    const fatal = this.data<ScriptError | undefined>();
    if (fatal) run.abort(fatal);
    const value = this.data();
    const error = this.data<Refusal | undefined>();
    run.raised = error && { value, error };
    const reply = this.data<Error | number>();
    if (reply !== 0) run.reply = reply instanceof Error ? reply : Array.from({ length: reply }, () => this.value());
    return fiber;
  }

  private object(kind: number): unknown {
    const { objects } = this;
    if (kind >= Kind.known) return objects[kind - Kind.known];
    // It takes its number before whatever its description mentions.
    const id = objects.push(undefined) - 1;
    objects[id] = this.make(kind);
    return objects[id];
  }

  private make(kind: number): unknown {
    const { input, sandbox } = this;
    switch (kind) {
      case Kind.string:
        return new LuaString(input.chars());
      case Kind.table:
        return new Table();
      case Kind.cell:
        return slot(Tag.nil, null);
      case Kind.name:
        return input.text();
      case Kind.closure: {
        const proto = this.data<readonly Proto[]>()[input.count()];
        const closure = new Closure(undefined, input.count());
        closure.p = proto;
        for (let i = 0; i < closure.nupvalues; i++) closure.upvals[i] = this.data();
        return closure;
      }
      case Kind.nativeClosure: {
        const closure = new NativeClosure(this.data<Native>(), []);
        return Object.assign(closure, { upvals: this.list() });
      }
      case Kind.thread:
        return new Thread(sandbox, input.count() === 1);
      case Kind.globals: {
        const number = input.count();
        return new Globals(sandbox, this.data(), number).table;
      }
      case Kind.boundTable: {
        const bound: Bound<unknown> = { bound: this.data(), subject: input.text() };
        return sandbox.bind(bound, new Binding(bound).table);
      }
      case Kind.saved:
        this.saved.push(new Saved(sandbox, this.data<Table>()));
        return this.saved.at(-1);
      case Kind.code:
        return findCode(sandbox, this.data<SavedCode>(), this.chunkFor);
      case Kind.fixture:
        return fixtureNamed(sandbox, input.text());
      default:
        throw new Error("its record is damaged");
    }
  }
}

export function fixtureNamed(sandbox: Sandbox, name: string): object {
  const found = fixturesOf(sandbox.library).byName.get(name);
  if (!found) throw new Error(`this server has no ${name}`);
  return found;
}
