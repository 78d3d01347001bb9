// Saves the `state` tables of one VM, its script's and its plugins', or puts them back as they were saved.

import type { SavedTable } from "../../src/lua/api.ts";
import type { Path } from "../../src/protocol/ids.ts";
import type { Script, ScriptHost } from "./script.ts";

/** Throws a Refusal if a `state` may not be kept, having put it back as it was. */
export function saveState(script: Script): void {
  forEachChanged(script, save);
}

export function discardState(script: Script): void {
  forEachChanged(script, discard);
}

function forEachChanged({ host, state, loadedPlugins }: Script, act: typeof save): void {
  if (state.changed) act(host, state, undefined);
  loadedPlugins?.forEachState((table, plugin) => table.changed && act(host, table, plugin));
}

function save(host: ScriptHost, table: SavedTable, plugin: Path | undefined): void {
  try {
    host.saveState(table.capture(), plugin);
  } catch (error) {
    discard(host, table, plugin);
    throw error;
  }
}

function discard(host: ScriptHost, table: SavedTable, plugin: Path | undefined): void {
  table.restore(host.savedState(plugin));
}
