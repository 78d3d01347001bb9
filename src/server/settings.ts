// The settings of one run: flags, then MUMMER_* variables, then the world's mummer.toml, then defaults.

import { existsSync } from "node:fs";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import { inspect } from "node:util";
import type { z } from "zod";
import { Refusal } from "../protocol/errors.ts";
import { DEFAULT_LIMITS, type LimitName } from "../protocol/limits.ts";
import type { NodeRole } from "../protocol/nodes.ts";
import type { Moves } from "../protocol/renaming.ts";
import { STARTER_WORLD } from "../scripts/package-files.ts";
import type { WorldSettings } from "../world/world.ts";
import { movedIn } from "./settings-moved.ts";
import { type LogLevel, limitSchema, SECRET, SETTINGS } from "./settings-schema.ts";
import { FILE_KEYS, fromFile, fromFlags, fromVariables, SECRETS, type Source } from "./settings-sources.ts";

export interface Settings extends WorldSettings {
  /** An absolute path, as is `data`. */
  readonly world: string;
  readonly data: string;
  readonly host: string;
  readonly telnet_port: number;
  readonly http_port: number;
  /** Absolute paths. There are both or neither. */
  readonly tls_cert: string | undefined;
  readonly tls_key: string | undefined;
  readonly telnet_tls_port: number;
  readonly allowed_origins: string[];
  readonly trusted_proxies: string[];
  readonly http_allowed: string[];
  /** By names in lower case. */
  readonly secrets: Readonly<Record<string, string>>;
  readonly moved: Moves;
  readonly metrics_token: string | undefined;
  /** They may hold passwords. */
  readonly database_url: string | undefined;
  readonly nats_url: string | undefined;
  /** Absolute paths. */
  readonly nats_ca: string | undefined;
  readonly nats_cert: string | undefined;
  readonly nats_key: string | undefined;
  readonly role: NodeRole;
  readonly node_name: string;
  readonly lease_seconds: number;
  readonly watch: boolean;
  readonly log_level: LogLevel;
}

export type Flags = {
  readonly [Key in Exclude<keyof Settings, "limits" | "secrets" | "moved">]?: Settings[Key] | string;
};

export const SETTINGS_FILE = "mummer.toml";

export function loadSettings(flags: Flags, env: NodeJS.ProcessEnv): Settings {
  const outer = [fromFlags(flags), fromVariables(env)];
  const world = resolve(choose(outer, "world", SETTINGS.world) ?? (existsSync(SETTINGS_FILE) ? "." : STARTER_WORLD));
  const file = join(world, SETTINGS_FILE);
  if (!existsSync(file)) {
    const lack = existsSync(world) ? `${world} is not a folder with a ${SETTINGS_FILE}` : `There is no folder ${world}`;
    throw new Refusal(`${lack}. Name a world's folder with --world, or make one with \`mummer init DIR\`.`);
  }
  const inFile = fromFile(file);
  const sources = [...outer, inFile];

  const start = choose(sources, "start", SETTINGS.start);
  if (start === undefined) {
    throw new Refusal(`${file}: start is missing. Name the first room in a line like start = "/town/square".`);
  }
  const pathOf = (key: "data" | `tls_${"cert" | "key"}` | `nats_${"ca" | "cert" | "key"}`): string | undefined => {
    const [given, written] = [choose(outer, key, SETTINGS[key]), choose([inFile], key, SETTINGS[key])];
    return given ? resolve(given) : written && resolve(world, written);
  };
  const [tls_cert, tls_key] = [pathOf("tls_cert"), pathOf("tls_key")];
  if (!tls_cert !== !tls_key) {
    throw new Refusal(`TLS needs both tls_cert and tls_key, and ${tls_cert ? "tls_key" : "tls_cert"} is missing.`);
  }
  const limits = { ...DEFAULT_LIMITS };
  for (const name of Object.keys(limits) as LimitName[]) {
    limits[name] = choose(sources, `limits.${name}`, limitSchema(name)) ?? limits[name];
  }
  return {
    world,
    data: pathOf("data") ?? resolve("data"),
    host: choose(sources, "host", SETTINGS.host) ?? "127.0.0.1",
    telnet_port: choose(sources, "telnet_port", SETTINGS.telnet_port) ?? 4000,
    http_port: choose(sources, "http_port", SETTINGS.http_port) ?? 4080,
    tls_cert,
    tls_key,
    telnet_tls_port: choose(sources, "telnet_tls_port", SETTINGS.telnet_tls_port) ?? 4001,
    allowed_origins: choose(sources, "allowed_origins", SETTINGS.allowed_origins) ?? [],
    trusted_proxies: choose(sources, "trusted_proxies", SETTINGS.trusted_proxies) ?? [],
    http_allowed: choose(sources, "http_allowed", SETTINGS.http_allowed) ?? [],
    secrets: secretsIn(sources),
    moved: movedIn(file, inFile.get("moved")?.value, FILE_KEYS),
    metrics_token: choose(sources, "metrics_token", SETTINGS.metrics_token),
    database_url: choose(sources, "database_url", SETTINGS.database_url),
    nats_url: choose(sources, "nats_url", SETTINGS.nats_url),
    nats_ca: pathOf("nats_ca"),
    nats_cert: pathOf("nats_cert"),
    nats_key: pathOf("nats_key"),
    role: choose(sources, "role", SETTINGS.role) ?? "all",
    node_name: choose(sources, "node_name", SETTINGS.node_name) ?? `${hostname()}:${process.pid}`,
    lease_seconds: choose(sources, "lease_seconds", SETTINGS.lease_seconds) ?? 5,
    watch: choose(sources, "watch", SETTINGS.watch) ?? false,
    log_level: choose(sources, "log_level", SETTINGS.log_level) ?? "info",
    name: choose(sources, "name", SETTINGS.name) ?? "Mummer",
    start,
    public_fields: choose(sources, "public_fields", SETTINGS.public_fields) ?? [],
    past_state_days: choose(sources, "past_state_days", SETTINGS.past_state_days) ?? 7,
    tick_ms: choose(sources, "tick_ms", SETTINGS.tick_ms) ?? 640,
    input_on_tick: choose(sources, "input_on_tick", SETTINGS.input_on_tick) ?? false,
    scenario: choose(sources, "scenario", SETTINGS.scenario),
    scenario_seed: choose(sources, "scenario_seed", SETTINGS.scenario_seed),
    lobby: choose(sources, "lobby", SETTINGS.lobby) ?? false,
    sign_ups: choose(sources, "sign_ups", SETTINGS.sign_ups) ?? "open",
    logins_days: choose(sources, "logins_days", SETTINGS.logins_days) ?? 90,
    language: choose(sources, "language", SETTINGS.language) ?? "en",
    status: choose(sources, "status", SETTINGS.status) ?? ["hp", "mp", "level", "xp", "gold"],
    ledger_days: choose(sources, "ledger_days", SETTINGS.ledger_days) ?? 30,
    link_grace_seconds: choose(sources, "link_grace_seconds", SETTINGS.link_grace_seconds) ?? 120,
    idle_sleep_seconds: choose(sources, "idle_sleep_seconds", SETTINGS.idle_sleep_seconds) ?? 300,
    limits,
  };
}

function secretsIn(sources: readonly Source[]): Record<string, string> {
  const keys = sources.flatMap((source) => [...source.keys()]).filter((key) => key.startsWith(SECRETS));
  return Object.fromEntries(keys.map((key) => [key.slice(SECRETS.length), choose(sources, key, SECRET) ?? ""]));
}

/** The value in the first source that has one. Those that it overrides are checked too. */
function choose<T>(sources: readonly Source[], key: string, schema: z.ZodType<T>): T | undefined {
  const values = sources
    .flatMap((source) => source.get(key) ?? [])
    .map(({ value, where }) => {
      const result = schema.safeParse(value);
      if (result.success) return result.data;
      // These may hold a secret, as when a webhook's whole URL is given for its origin.
      if (/_(url|token)$|^secrets\.|^http_allowed$/.test(key))
        throw new Refusal(`${where} must be ${schema.description}.`);
      const shown = inspect(value, { breakLength: Number.POSITIVE_INFINITY, compact: true, maxStringLength: 80 });
      throw new Refusal(`${where} must be ${schema.description}, not ${shown}.`);
    });
  return values[0];
}
