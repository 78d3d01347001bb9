// Opens and starts an engine on what the settings name: a data folder, or a cluster.

import type { NodeOptions } from "../cluster/node.ts";
import { Refusal } from "../protocol/errors.ts";
import type { Clock } from "../runtime/clock.ts";
import { openSqliteStore } from "../store/sqlite-store.ts";
import { Engine, type EngineOptions } from "./engine.ts";

export interface Running {
  readonly engine: Engine;
  /** Resolves if the rest of its cluster has given it up. It has then been abandoned. */
  readonly lost: Promise<void>;
}

export type OpenOptions = Omit<EngineOptions, "store" | "node"> & Pick<NodeOptions, "slotOfZone">;

export async function openEngine(options: OpenOptions): Promise<Running> {
  const { settings, log, slotOfZone } = options;
  const { database_url, nats_url, role } = settings;
  if (!database_url && !nats_url && role === "all") {
    const store = await openSqliteStore(settings.data);
    return { engine: await start({ ...options, store }), lost: new Promise(() => {}) };
  }
  if (!database_url || !nats_url) {
    const why =
      database_url || nats_url ? "A node of a cluster" : `The role ${role} is for a cluster, whose every node`;
    throw new Refusal(`${why} needs both --database-url and --nats-url.`);
  }
  // Loaded here so that a lone server carries neither client.
  const { ClusterNode } = await import("../cluster/node.ts");
  const node = await ClusterNode.connect({ settings: { ...settings, database_url, nats_url }, log, slotOfZone });
  let isLost = false;
  const clock: Clock = {
    now: () => options.clock.now(),
    after: (ms, action) => options.clock.after(ms, () => isLost || action()),
  };
  const lost = node.lost.then(() => {
    isLost = true;
  });
  const engine = await Promise.race([start({ ...options, clock, node, store: node.store }), lost]);
  if (!engine) {
    await node.store.close();
    return openEngine(options);
  }
  const abandon = (): Promise<void> => {
    engine.sessions.cutOff("server-dropped");
    return engine.abandon();
  };
  return { engine, lost: lost.then(abandon) };
}

async function start(options: EngineOptions): Promise<Engine> {
  let engine: Engine | undefined;
  try {
    engine = (await Engine.open(options)).engine;
    await engine.start();
    return engine;
  } catch (error) {
    await (engine ? engine.stop() : options.store.close());
    throw error;
  }
}
