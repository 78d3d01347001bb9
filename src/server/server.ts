// A world behind its sockets.

import { setTimeout as delay } from "node:timers/promises";
import type { Logger } from "pino";
import { Metrics } from "../metrics/metrics.ts";
import { listen, type Ports } from "../net/listen.ts";
import { Pages } from "../net/pages.ts";
import { exchange } from "../outbound/exchange.ts";
import { type Clock, systemClock } from "../runtime/clock.ts";
import { askRoute } from "../world/web-routes.ts";
import type { Engine, EngineOptions } from "./engine.ts";
import { type OpenOptions, openEngine } from "./open-engine.ts";
import { answerProgram } from "./program-requests.ts";
import type { Settings } from "./settings.ts";

export interface Server extends Ports {
  /** A node that has had to join its cluster again has a new one. */
  readonly engine: Engine;
  /** While there is no admin, the code that makes one. */
  readonly claimCode: string | undefined;
  /** Resolves when a wizard types `shutdown`. */
  readonly shutdownAsked: Promise<void>;
  /** Gives false if it had to stop without saving. */
  stop(): Promise<boolean>;
}

const REJOIN_MS = 1000;

export async function startServer(
  settings: Settings,
  log: Logger,
  overrides: Partial<Pick<EngineOptions, "clock" | "random" | "passwordCost">> = {},
): Promise<Server> {
  const clock: Clock = overrides.clock ?? systemClock;
  const metrics = new Metrics();
  let onShutdown = (): void => {};
  const shutdownAsked = new Promise<void>((resolve) => {
    onShutdown = resolve;
  });
  const options: OpenOptions = {
    settings,
    log,
    metrics,
    clock,
    random: Math.random,
    exchange,
    onShutdown,
    ...overrides,
  };
  let stopping: Promise<boolean> | undefined;
  let rejoining = false;
  const open = async (): Promise<Engine> => {
    const running = await openEngine(options);
    void running.lost.then(rejoin);
    return running.engine;
  };
  const rejoin = async (): Promise<void> => {
    rejoining = true;
    while (rejoining && !stopping) {
      try {
        engine = await open();
        rejoining = false;
        log.info("this node has joined again");
      } catch (error) {
        log.error({ reason: (error as Error).message }, "this node cannot join again yet");
        await delay(REJOIN_MS);
      }
    }
  };
  let engine = await open();

  const isPaused = (): boolean => rejoining || engine.outages.any;
  const listening = await listen({
    name: settings.name,
    host: settings.host,
    telnetPort: settings.role === "world" ? undefined : settings.telnet_port,
    httpPort: settings.http_port,
    tls:
      settings.tls_cert && settings.tls_key
        ? { certFile: settings.tls_cert, keyFile: settings.tls_key, telnetPort: settings.telnet_tls_port }
        : undefined,
    allowedOrigins: settings.allowed_origins,
    trustedProxies: settings.trusted_proxies,
    players: () => engine.world.places.online.size,
    limits: settings.limits,
    text: () => engine.world.text,
    sessions: { accept: (connection) => engine.sessions.accept(connection) },
    clock,
    log,
    isReady: () => !stopping && !isPaused(),
    metrics: { token: settings.metrics_token, read: () => metrics.read(engine.world, isPaused()) },
    pages: new Pages(settings, () => engine.world.text, log),
    askRoute: (name, request) => askRoute(engine.world, name, request),
    onFault: (error) => log.error({ err: error }, "network fault"),
  }).catch(async (error: unknown) => {
    await engine.stop();
    throw error;
  });
  const { telnetPort, httpPort, telnetTlsPort } = listening;
  metrics.start();
  const onFault = engine.world.scheduler.onFault;
  // A cluster's program writes to the database itself.
  const stopAnswering = settings.database_url ? undefined : answerProgram(settings.data, engine.world, onFault);
  log.info({ telnetPort, httpPort, telnetTlsPort }, "ready");
  return {
    get engine(): Engine {
      return engine;
    },
    telnetPort,
    httpPort,
    telnetTlsPort,
    claimCode: engine.world.accounts.claimCode,
    shutdownAsked,
    stop(): Promise<boolean> {
      metrics.stop();
      stopAnswering?.();
      stopping ??= (rejoining ? Promise.resolve(true) : engine.stop()).finally(() => listening.close());
      return stopping;
    },
  };
}
