// An object's `state` and those of its plugins, as plain data. A small one is saved whole in the object's record. Large
// ones are filed under the same key in `states`, and the object's record has the edits that have been made since.

import type { SavedTable } from "../../src/lua/api.ts";
import { type Edit, EditableTable, edited, LARGE_STATE_BYTES, sizeOfEdits } from "../../src/protocol/edits.ts";
import type { ActorId, Path } from "../../src/protocol/ids.ts";
import { type Rename, renamed } from "../../src/protocol/renaming.ts";
import { EMPTY_TABLE, sizeOf, type Table, type Value } from "../../src/protocol/values.ts";
import type { Journal } from "../../src/runtime/journal.ts";

/** Null stands for the object's own script. */
type Whose = Path | null;

export interface StoredStates {
  /** Empty if it is filed, as is a plugin's. */
  state: Table;
  pluginStates?: [Path, Table][];
  /** The states that are filed, each with its edits since then. */
  edits?: [Whose, readonly Edit[]][];
}

/** A record in `states`. */
export type FiledStates = [Whose, Table][];

/**
 * Edits are written again with each commit, and the filed states each time that the edits pass this many times the
 * square root of their size. That is about where the two costs add up to the least.
 */
const EDITS_PER_ROOT = 8;

class LargeState {
  readonly table: EditableTable;
  size: number;
  /** That of the Lua table which it is a copy of, and whose edits it therefore takes. */
  readonly edition: number | undefined;
  edits: readonly Edit[] = [];
  editBytes = 0;

  constructor(table: Table, size: number, edition?: number) {
    this.table = new EditableTable(table);
    this.size = size;
    this.edition = edition;
  }

  growth(edits: readonly Edit[]): number {
    return edits.reduce((sum, edit) => sum + this.table.growth(edit), 0);
  }

  append(edits: readonly Edit[]): void {
    this.edits = this.edits.concat(edits);
    this.editBytes += sizeOfEdits(edits);
  }
}

type Kept = Table | LargeState;

export class KeptStates {
  private own: Kept = EMPTY_TABLE;
  private plugins: Map<Path, Kept> | undefined = undefined;
  /** Whether the record in `states` is to be written anew, or deleted. */
  private isStale = false;

  /** Takes what `withFiled` gives. */
  constructor(stored: StoredStates | undefined) {
    if (!stored) return;
    this.own = stored.state;
    if (stored.pluginStates) this.plugins = new Map(stored.pluginStates);
    for (const [whose, edits] of stored.edits ?? []) {
      const table = this.get(whose);
      const large = new LargeState(table, sizeOf(table));
      large.append(edits);
      this.keep(whose, large);
    }
  }

  /** The object's own comes first. */
  holders(): Whose[] {
    return [null, ...(this.plugins?.keys() ?? [])];
  }

  /** This copies a large one. */
  get(whose: Whose): Table {
    const kept = this.kept(whose);
    return kept instanceof LargeState ? kept.table.whole() : kept;
  }

  sizeOf(whose: Whose): number {
    const kept = this.kept(whose);
    return kept instanceof LargeState ? kept.size : sizeOf(kept);
  }

  set(whose: Whose, table: Table, edition?: number): void {
    const size = sizeOf(table);
    this.isStale ||= size >= LARGE_STATE_BYTES || this.kept(whose) instanceof LargeState;
    this.keep(whose, size >= LARGE_STATE_BYTES ? new LargeState(table, size, edition) : table);
  }

  /** The edits that bring a state up to date with its Lua table. Undefined if it must be copied whole, or refused. */
  editsFrom(whose: Whose, table: SavedTable, mostBytes: number): Edit[] | undefined {
    const kept = this.kept(whose);
    if (!(kept instanceof LargeState) || kept.edition !== table.edition) return undefined;
    const edits = table.edits();
    // Each edit repeats its path, so many that are deep can outweigh the whole.
    if (!edits || sizeOfEdits(edits) > kept.size) return undefined;
    return kept.size + kept.growth(edits) <= mostBytes ? edits : undefined;
  }

  /** For what `editsFrom` gave. */
  growth(whose: Whose, edits: readonly Edit[]): number {
    return (this.kept(whose) as LargeState).growth(edits);
  }

  /** For what `editsFrom` gave. Gives the value that each edit has replaced. */
  edit(whose: Whose, edits: readonly Edit[]): Value[] {
    const large = this.kept(whose) as LargeState;
    const replaced = edits.map(([path]) => large.table.at(path));
    large.size += large.growth(edits);
    for (const edit of edits) large.table.apply(edit);
    large.append(edits);
    this.isStale ||= large.editBytes > EDITS_PER_ROOT * Math.sqrt(large.size);
    return replaced;
  }

  rename(rename: Rename): void {
    const states = this.holders().map((whose): [Whose, Table] => renamed([whose, this.get(whose)], rename));
    this.forgetFiled();
    this.plugins = undefined;
    for (const [whose, table] of states) this.set(whose, table);
  }

  /** The record in `states` can no longer be built on. */
  forgetFiled(): void {
    this.isStale ||= this.holders().some((whose) => this.kept(whose) instanceof LargeState);
  }

  /** Fills in the object's record, and files what is due. Gives the size of what this commit need not write. */
  save(journal: Journal, id: ActorId, stored: StoredStates): number {
    let spared = 0;
    const filed: FiledStates | undefined = this.isStale ? [] : undefined;
    const inRecord = (whose: Whose, kept: Kept): Table => {
      if (!(kept instanceof LargeState)) return kept;
      if (filed) {
        filed.push([whose, kept.table.whole()]);
        kept.edits = [];
        kept.editBytes = 0;
      } else spared += Math.max(0, kept.size - kept.editBytes);
      stored.edits = [...(stored.edits ?? []), [whose, kept.edits]];
      return EMPTY_TABLE;
    };
    stored.state = inRecord(null, this.own);
    if (this.plugins) stored.pluginStates = Array.from(this.plugins, ([path, kept]) => [path, inRecord(path, kept)]);
    if (filed?.length) journal.put("states", id, filed);
    else if (filed) journal.delete("states", id);
    this.isStale = false;
    return spared;
  }

  private kept(whose: Whose): Kept {
    return whose ? (this.plugins?.get(whose) ?? EMPTY_TABLE) : this.own;
  }

  private keep(whose: Whose, kept: Kept): void {
    if (whose) this.plugins = (this.plugins ?? new Map<Path, Kept>()).set(whose, kept);
    else this.own = kept;
  }
}

/** An object's record with its filed states put back in, as they are after their edits. */
export function withFiled<S extends StoredStates>(stored: S, filed: FiledStates): S {
  const [tables, edits] = [new Map(filed), new Map(stored.edits)];
  const whole = (whose: Whose, table: Table): Table => edited(tables.get(whose) ?? table, edits.get(whose) ?? []);
  const pluginStates = stored.pluginStates?.map(([path, table]) => [path, whole(path, table)]);
  return { ...stored, state: whole(null, stored.state), ...(pluginStates && { pluginStates }) };
}
