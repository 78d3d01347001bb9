// Saves the `state` tables of one VM, its script's and its plugins', or puts them back as they were saved.

import type { SavedTable } from "../../src/lua/api.ts";
import type { Edit } from "../../src/protocol/edits.ts";
import type { Path } from "../../src/protocol/ids.ts";
import type { Table } from "../../src/protocol/values.ts";
import type { Plugins } from "./plugins.ts";

/** Keeps an object's saved `state`, and that of each plugin which runs in it. */
export interface StateStore {
  savedState(plugin?: Path): Table;
  /** Throws a Refusal if the state may not be kept. The edition is that of the table which it was captured from. */
  saveState(state: Table, plugin?: Path, edition?: number): void;
  /** What `saveEdits` needs to save the table. Undefined if it must be captured whole. */
  editsFrom(table: SavedTable, plugin?: Path): Edit[] | undefined;
  /** Throws like `saveState`. */
  saveEdits(edits: readonly Edit[], plugin?: Path): void;
}

/** The `state` tables of one VM, and where they are saved. */
export interface StateTables {
  readonly host: StateStore;
  readonly state: SavedTable;
  readonly loadedPlugins: Plugins | undefined;
}

/** Throws a Refusal if a `state` may not be kept, having put it back as it was. */
export function saveState(script: StateTables): void {
  forEachChanged(script, save);
}

/** Whether each `state` is plain data of a size that may be saved. */
export function canSaveState(script: StateTables): boolean {
  let can = true;
  forEachChanged(script, (host, table, plugin) => {
    can &&= host.editsFrom(table, plugin) !== undefined || table.canCapture();
  });
  return can;
}

export function discardState(script: StateTables): void {
  forEachChanged(script, discard);
}

/** Like `discardState`, for tables that were saved in mid-turn and do not know whether they had changed. */
export function resetState({ host, state, loadedPlugins }: StateTables): void {
  discard(host, state, undefined);
  loadedPlugins?.forEachState((table, plugin) => discard(host, table, plugin));
}

function forEachChanged({ host, state, loadedPlugins }: StateTables, act: typeof save): void {
  if (state.changed) act(host, state, undefined);
  loadedPlugins?.forEachState((table, plugin) => table.changed && act(host, table, plugin));
}

function save(host: StateStore, table: SavedTable, plugin: Path | undefined): void {
  try {
    const edits = host.editsFrom(table, plugin);
    if (edits) {
      host.saveEdits(edits, plugin);
      table.editsSaved();
    } else host.saveState(table.capture(), plugin, table.edition);
  } catch (error) {
    discard(host, table, plugin);
    throw error;
  }
}

function discard(host: StateStore, table: SavedTable, plugin: Path | undefined): void {
  table.restore(host.savedState(plugin));
}
