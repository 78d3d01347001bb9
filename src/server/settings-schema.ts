// Each setting's name, and what it accepts. Flags and variables give only text, so each takes text too.

import { isIP } from "node:net";
import { z } from "zod";
import { SIGN_UPS } from "../protocol/accounts.ts";
import { resolvePath } from "../protocol/ids.ts";
import { LIMITS, type LimitName } from "../protocol/limits.ts";
import { NODE_ROLES } from "../protocol/nodes.ts";
import { LANGUAGE_CODE } from "../scripts/catalogue-files.ts";

const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"] as const;

export type LogLevel = (typeof LOG_LEVELS)[number];

function text(expected: string): z.ZodType<string> {
  return z.string().trim().min(1).describe(expected);
}

function numeric(range: z.ZodNumber, expected: string): z.ZodType<number> {
  const written = z.string().trim().min(1).transform(Number);
  return z.union([z.number(), written]).pipe(range).describe(expected);
}

function oneOf<Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  return z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(words))
    .describe(`one of ${words.join(", ")}`);
}

function scriptPath(expected: string): z.ZodType<string> {
  return z
    .string()
    .transform((written) => resolvePath(written, "/"))
    .pipe(z.string())
    .describe(expected);
}

function listOf(item: z.ZodType<string, string>, expected: string): z.ZodType<string[]> {
  return z
    .union([z.array(z.string()), z.string().transform((items) => items.split(","))])
    .pipe(z.array(item))
    .describe(expected);
}

function urlsOf(protocols: readonly string[], expected: string): z.ZodType<string> {
  const isUrl = (written: string): boolean => URL.canParse(written) && protocols.includes(new URL(written).protocol);
  return z
    .string()
    .trim()
    .refine((written) => written.split(/,\s*(?=\w+:\/\/)/).every(isUrl))
    .describe(expected);
}

function isOrigin(written: string): boolean {
  return written === "*" || (/^https?:\/\/[^/?#*]+\/?$/i.test(written) && URL.canParse(written));
}

function isNetwork(written: string): boolean {
  const [, address = "", bits = "0"] = /^([^/%]*)(?:\/(\d+))?$/.exec(written) ?? [];
  return isIP(address) !== 0 && Number(bits) <= (isIP(address) === 4 ? 32 : 128);
}

const port = numeric(z.number().int().min(0).max(65535), "a port from 1 to 65535, or 0 for any free one");
const positive = numeric(z.number().positive(), "a number above 0");
const notNegative = numeric(z.number().min(0), "a number, 0 or more");
const count = numeric(z.number().int().positive(), "a whole number above 0");
const countOrOff = numeric(z.number().int().min(0), "a whole number, or 0 for no limit");
const onOrOff = z.union([z.boolean(), z.string().trim().pipe(z.stringbool())]).describe("true or false");

export const SETTINGS = {
  world: text("a folder's path"),
  data: text("a folder's path"),
  host: text("a host name or address"),
  telnet_port: port,
  http_port: port,
  tls_cert: text("a file's path"),
  tls_key: text("a file's path"),
  telnet_tls_port: port,
  allowed_origins: listOf(z.string().trim().refine(isOrigin), 'a list of origins, such as ["https://example.org"]'),
  trusted_proxies: listOf(
    z.string().trim().refine(isNetwork),
    'a list of addresses or networks, such as ["127.0.0.1", "10.0.0.0/8"]',
  ),
  http_allowed: listOf(
    z
      .string()
      .trim()
      .refine((written) => isOrigin(written) && !/[*@\\]/.test(written)),
    'a list of origins with no path, each starting with https:// or http://, such as ["https://example.org"]',
  ),
  metrics_token: z
    .string()
    .trim()
    .regex(/^[!-~]+$/)
    .describe("ASCII text in quotes, with no spaces"),
  database_url: urlsOf(["postgres:", "postgresql:"], "a URL like postgres://USER:PASSWORD@HOST/DATABASE"),
  nats_url: urlsOf(
    ["nats:", "tls:"],
    "a URL like nats://USER:PASSWORD@HOST:4222 or tls://HOST, or several with commas between",
  ),
  nats_ca: text("a file's path"),
  nats_cert: text("a file's path"),
  nats_key: text("a file's path"),
  role: oneOf(NODE_ROLES),
  node_name: text("some text in quotes"),
  lease_seconds: numeric(z.number().min(1).max(600), "a number from 1 to 600"),
  watch: onOrOff,
  log_level: oneOf(LOG_LEVELS),
  name: text("some text in quotes"),
  start: scriptPath('the path of a room, such as "/town/square"'),
  public_fields: listOf(z.string().trim().min(1), 'a list of field names, such as ["race", "title"]'),
  status: listOf(z.string().trim().regex(/^\w+$/), 'a list of field names, such as ["oxygen", "gold"]'),
  link_grace_seconds: notNegative,
  idle_sleep_seconds: notNegative,
  ledger_days: notNegative,
  past_state_days: notNegative,
  tick_ms: positive,
  input_on_tick: onOrOff,
  scenario: scriptPath('the path of a folder, such as "/scenario"'),
  scenario_seed: numeric(z.number().int(), "a whole number"),
  lobby: onOrOff,
  sign_ups: oneOf(SIGN_UPS),
  logins_days: notNegative,
  language: z.stringFormat("language", LANGUAGE_CODE, {
    error: 'a language\'s code, such as "es" or "pt-BR"',
  }),
};

export const SECRET = z
  .string()
  .trim()
  .regex(/^[ -~]+$/)
  .describe("one line of ASCII text in quotes");

export function limitSchema(name: LimitName): z.ZodType<number> {
  if ("optional" in LIMITS[name]) return countOrOff;
  return /_(ms|seconds)$/.test(name) ? positive : count;
}
