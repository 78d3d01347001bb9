// A world on its data folder, behind its sockets.

import type { Logger } from "pino";
import { Metrics } from "../metrics/metrics.ts";
import { listen } from "../net/listen.ts";
import { type Clock, systemClock } from "../runtime/clock.ts";
import { openSqliteStore } from "../store/sqlite-store.ts";
import { Engine, type EngineOptions } from "./engine.ts";
import type { Settings } from "./settings.ts";

export interface Server {
  readonly engine: Engine;
  readonly telnetPort: number;
  readonly httpPort: number;
  /** Given with a certificate, and `httpPort` then speaks HTTPS. */
  readonly telnetTlsPort: number | undefined;
  /** While there is no admin, the code that makes one. */
  readonly claimCode: string | undefined;
  /** Resolves when a wizard types `shutdown`. */
  readonly shutdownAsked: Promise<void>;
  stop(): Promise<void>;
}

export async function startServer(
  settings: Settings,
  log: Logger,
  overrides: Partial<Pick<EngineOptions, "clock" | "random" | "passwordCost">> = {},
): Promise<Server> {
  const clock: Clock = overrides.clock ?? systemClock;
  const store = await openSqliteStore(settings.data);
  const metrics = new Metrics();
  let engine: Engine | undefined;
  let onShutdown = (): void => {};
  const shutdownAsked = new Promise<void>((resolve) => {
    onShutdown = resolve;
  });
  try {
    const options = { settings, store, log, metrics, clock, random: Math.random, onShutdown, ...overrides };
    const opened = (await Engine.open(options)).engine;
    engine = opened;
    await opened.start();
    const { sessions, world } = opened;
    let stopping: Promise<void> | undefined;
    const listening = await listen({
      name: settings.name,
      host: settings.host,
      telnetPort: settings.telnet_port,
      httpPort: settings.http_port,
      tls:
        settings.tls_cert && settings.tls_key
          ? { certFile: settings.tls_cert, keyFile: settings.tls_key, telnetPort: settings.telnet_tls_port }
          : undefined,
      allowedOrigins: settings.allowed_origins,
      trustedProxies: settings.trusted_proxies,
      players: () => world.places.online.size,
      limits: settings.limits,
      sessions,
      clock,
      isReady: () => !stopping && !world.journal.failing,
      metrics: { token: settings.metrics_token, read: () => metrics.read(world) },
      onFault: (error) => log.error({ err: error }, "network fault"),
    });
    const { telnetPort, httpPort, telnetTlsPort } = listening;
    metrics.start();
    log.info({ telnetPort, httpPort, telnetTlsPort }, "ready");
    const stop = (): Promise<void> => {
      metrics.stop();
      stopping ??= opened.stop().finally(() => listening.close());
      return stopping;
    };
    return {
      engine: opened,
      telnetPort,
      httpPort,
      telnetTlsPort,
      claimCode: world.accounts.claimCode,
      shutdownAsked,
      stop,
    };
  } catch (error) {
    await (engine ? engine.stop() : store.close());
    throw error;
  }
}
