// Saves the `state` tables of one VM, its script's and its plugins', or puts them back as they were saved.

import type { SavedTable } from "../../src/lua/api.ts";
import type { Path } from "../../src/protocol/ids.ts";
import type { Script } from "./script.ts";

function* savedTables({ state, loadedPlugins }: Script): Iterable<[plugin: Path | undefined, SavedTable]> {
  yield [undefined, state];
  if (loadedPlugins) yield* loadedPlugins.states();
}

/** Throws a Refusal if a `state` may not be kept, having put it back as it was. */
export function saveState(script: Script): void {
  const { host, state, loadedPlugins } = script;
  if (!state.changed && !loadedPlugins) return;
  for (const [plugin, table] of savedTables(script)) {
    try {
      if (table.changed) host.saveState(table.capture(), plugin);
    } catch (error) {
      table.restore(host.savedState(plugin));
      throw error;
    }
  }
}

export function discardState(script: Script): void {
  for (const [plugin, table] of savedTables(script)) if (table.changed) table.restore(script.host.savedState(plugin));
}
