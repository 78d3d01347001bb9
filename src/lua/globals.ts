// One set of globals: a task's own, then the shared ones, then the builtins, which no VM holds a copy of.

import { NIL, type Slot, Tag, textSlot } from "./fengari.ts";
import type { Label, Labels } from "./labels.ts";
import { raise } from "./raise.ts";
import { activeRun, type RunSandbox } from "./run.ts";
import type { Saved } from "./saved.ts";
import { typeName } from "./show.ts";
import { type Chars, LuaString } from "./strings.ts";
import { type Interceptor, Table, tableSlot } from "./table.ts";
import type { Thread } from "./thread.ts";

export interface Builtins {
  readonly names: ReadonlySet<string>;
  /** NIL if there is none of that name. */
  read(thread: Thread, globals: Globals, name: LuaString): Slot;
}

interface GlobalsSandbox extends RunSandbox {
  readonly builtins: Builtins;
  readonly labels: Labels | undefined;
  label(value: object, label: Label): void;
}

const EXPORTS = textSlot("exports");

/** Stands for nil among a task's own globals. */
export const HIDDEN = tableSlot(new Table());

export class Globals implements Interceptor {
  readonly sandbox: GlobalsSandbox;
  /** Holds the shared globals, and is `_G`. */
  readonly table = new Table();
  readonly state: Saved | undefined;
  /** Tells it from the other globals of its VM. */
  readonly number: number;
  /** Builtins that the script has assigned to. */
  replaced: Set<string> | undefined = undefined;

  constructor(sandbox: GlobalsSandbox, state?: Saved, number = sandbox.environments++) {
    this.number = number;
    this.sandbox = sandbox;
    this.state = state;
    this.table.interceptor = this;
  }

  read(thread: Thread, key: Slot): Slot {
    const name = key.type === Tag.string ? (key.value as LuaString) : undefined;
    const isReplaced = name !== undefined && this.replaced?.has(name.read());
    const { host, builtins } = this.sandbox;
    if (isReplaced && host.keepsBuiltin?.(thread.ci.proto?.origin.name ?? "", name.chars))
      return builtins.read(thread, this, name);
    const own = this.overlay()?.get(key) ?? NIL;
    if (own !== NIL) return own.value === HIDDEN.value ? NIL : own;
    const shared = name ? this.table.field(name) : this.table.get(key);
    return shared !== NIL || !name || isReplaced ? shared : builtins.read(thread, this, name);
  }

  write(thread: Thread, key: Slot, value: Slot): void {
    const name = key.value instanceof LuaString ? key.value.chars : undefined;
    if (name === "state" && this.state) {
      if (!(value.value instanceof Table)) raise(thread, `state must be a table, not a ${typeName(value)} value`);
      this.state.replace(value.value);
      return;
    }
    const overlay = this.overlay();
    if (overlay) {
      const hides = value.type === Tag.nil && (this.table.get(key) !== NIL || this.isBuiltin(name));
      overlay.set(key, hides ? HIDDEN : value);
    } else this.setShared(key, value);
  }

  setShared(key: Slot, value: Slot): void {
    if (value.type === Tag.nil && key.value instanceof LuaString) this.hideBuiltin(key.value.chars);
    this.table.set(key, value);
  }

  hideBuiltin(name: Chars): void {
    if (!this.isBuiltin(name) || this.replaced?.has(name)) return;
    this.replaced = (this.replaced ?? new Set<string>()).add(name);
    this.table.changes?.headerWritten(this.table);
  }

  /** Made on first use. */
  exports(): Slot {
    if (this.table.get(EXPORTS) === NIL) this.table.set(EXPORTS, tableSlot(new Table()));
    return this.table.get(EXPORTS);
  }

  private isBuiltin(name: string | undefined): name is string {
    return name !== undefined && this.sandbox.builtins.names.has(name);
  }

  private overlay(): Table | undefined {
    const run = activeRun();
    return run.globals === this ? run.overlay : undefined;
  }
}
