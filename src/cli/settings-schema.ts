// Each setting's name, and what it accepts. Flags and variables give only text, so each takes text too.

import { z } from "zod";
import { resolvePath } from "../protocol/ids.ts";
import { LIMITS, type LimitName } from "../protocol/limits.ts";

const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"] as const;

export type LogLevel = (typeof LOG_LEVELS)[number];

function text(expected: string): z.ZodType<string> {
  return z.string().trim().min(1).describe(expected);
}

function numeric(range: z.ZodNumber, expected: string): z.ZodType<number> {
  const written = z.string().trim().min(1).transform(Number);
  return z.union([z.number(), written]).pipe(range).describe(expected);
}

function scriptPath(expected: string): z.ZodType<string> {
  return z
    .string()
    .transform((written) => resolvePath(written, "/"))
    .pipe(z.string())
    .describe(expected);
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
  watch: onOrOff,
  log_level: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(LOG_LEVELS))
    .describe(`one of ${LOG_LEVELS.join(", ")}`),
  name: text("some text in quotes"),
  start: scriptPath('the path of a room, such as "/town/square"'),
  public_fields: z
    .union([z.array(z.string()), z.string().transform((names) => names.split(","))])
    .pipe(z.array(z.string().trim().min(1)))
    .describe('a list of field names, such as ["race", "title"]'),
  link_grace_seconds: notNegative,
  idle_sleep_seconds: notNegative,
  tick_ms: positive,
  input_on_tick: onOrOff,
  scenario: scriptPath('the path of a folder, such as "/scenario"'),
  scenario_seed: numeric(z.number().int(), "a whole number"),
  lobby: onOrOff,
};

export function limitSchema(name: LimitName): z.ZodType<number> {
  if ("optional" in LIMITS[name]) return countOrOff;
  return /_(ms|seconds)$/.test(name) ? positive : count;
}
