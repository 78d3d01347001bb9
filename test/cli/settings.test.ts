import { readFileSync } from "node:fs";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { Refusal } from "../../src/protocol/errors.ts";
import { DEFAULT_LIMITS, LIMITS } from "../../src/protocol/limits.ts";
import { isLinkVariable } from "../../src/server/link-variables.ts";
import { type Flags, loadSettings } from "../../src/server/settings.ts";
import { SETTINGS } from "../../src/server/settings-schema.ts";
import { tempFolder } from "../support/folders.ts";

const START = 'start = "/town/square"\n';
const MANUAL = resolve(import.meta.dirname, "../../docs/settings.md");

function load(toml: string | Uint8Array, env = {}, flags: Flags = {}) {
  return loadSettings({ world: tempFolder({ "mummer.toml": toml }), ...flags }, env);
}

function refusal(action: () => unknown) {
  try {
    action();
  } catch (error) {
    if (error instanceof Refusal && !error.message.includes("\n")) return error.message;
    throw error;
  }
  throw new Error("it was not refused");
}

test("only start is needed", () => {
  expect(load(START)).toEqual({
    world: expect.any(String),
    data: resolve("data"),
    host: "127.0.0.1",
    telnet_port: 4000,
    http_port: 4080,
    telnet_tls_port: 4001,
    allowed_origins: [],
    trusted_proxies: [],
    http_allowed: [],
    secrets: {},
    moved: new Map(),
    watch: false,
    log_level: "info",
    name: "Mummer",
    start: "/town/square",
    public_fields: [],
    ledger_days: 30,
    tick_ms: 640,
    input_on_tick: false,
    lobby: false,
    sign_ups: "open",
    logins_days: 90,
    language: "en",
    status: ["hp", "mp", "level", "xp", "gold"],
    link_grace_seconds: 120,
    idle_sleep_seconds: 300,
    past_state_days: 7,
    role: "all",
    node_name: `${hostname()}:${process.pid}`,
    lease_seconds: 5,
    limits: DEFAULT_LIMITS,
  });
});

test("flags come before variables, and variables before the file", () => {
  const toml = `${START}telnet_port = 1\nhttp_port = 1\nhost = "::1"\nwatch = true\n[limits]\nturn_ms = 1\ntasks = 1`;
  const env = {
    MUMMER_TELNET_PORT: "2",
    MUMMER_HTTP_PORT: "2",
    MUMMER_HOST: "",
    MUMMER_WATCH: "0",
    MUMMER_LIMITS_TURN_MS: "2.5",
  };
  expect(load(toml, env, { telnet_port: "0", http_port: undefined })).toMatchObject({
    telnet_port: 0,
    http_port: 2,
    host: "::1",
    watch: false,
    limits: { ...DEFAULT_LIMITS, turn_ms: 2.5, tasks: 1 },
  });
});

test("variables are read as people write them", () => {
  const env = {
    MUMMER_PUBLIC_FIELDS: "race, title",
    MUMMER_LOG_LEVEL: "WARN",
    MUMMER_WATCH: "Yes\r",
    MUMMER_START: "inn/bar.lua",
  };
  expect(load("", env)).toMatchObject({
    public_fields: ["race", "title"],
    log_level: "warn",
    watch: true,
    start: "/inn/bar",
  });
});

test.each(["mummer", "mummer-http", "mummer-telnet-tls", "mummer-node", "mummer-db-1"])(
  "what Kubernetes and Docker's links set for a service named %s changes nothing",
  (service) => {
    const variables = Object.entries({
      SERVICE_HOST: "10.0.0.11",
      SERVICE_PORT: "4000",
      SERVICE_PORT_TELNET_TLS: "4001",
      PORT: "tcp://10.0.0.11:4000",
      PORT_4000_TCP: "tcp://10.0.0.11:4000",
      PORT_4000_TCP_PROTO: "tcp",
      PORT_4000_TCP_PORT: "4000",
      PORT_4000_TCP_ADDR: "10.0.0.11",
      PORT_4000_TCP_PORT_START: "4000",
      PORT_53_UDP: "udp://[fd00::11]:53",
      PORT_9_SCTP_ADDR: "fd00::11",
      NAME: `/web/${service}`,
      ENV_MUMMER_DATA: "/data",
    }).map(([name, value]) => [`${service.toUpperCase().replaceAll("-", "_")}_${name}`, value]);
    const world = tempFolder({ "mummer.toml": `${START}http_port = 8080` });
    expect(loadSettings({ world }, Object.fromEntries(variables))).toEqual(loadSettings({ world }, {}));
  },
);

test("no setting is taken for a link's variable, and a misspelt one beside them is still named", () => {
  const keys = [...Object.keys(SETTINGS), ...Object.keys(LIMITS).map((name) => `limits_${name}`)];
  expect(keys.filter((key) => isLinkVariable(`MUMMER_${key.toUpperCase()}`, "1"))).toEqual([]);
  expect(load(START, { MUMMER_NAME: "/usr/games" }).name).toBe("/usr/games");
  const beside = (env: object) => refusal(() => load(START, { MUMMER_SERVICE_HOST: "10.0.0.11", ...env }));
  expect(beside({ MUMMER_HTPP_PORT: "80" })).toContain("Did you mean MUMMER_HTTP_PORT?");
  expect(beside({ MUMMER_PORT: "4000" })).toContain("MUMMER_PORT is not a setting");
});

test("a data folder named in the file is relative to the file", () => {
  const { world, data } = load(`${START}data = "saved"`);
  expect(data).toBe(join(world, "saved"));
  expect(load(`${START}data = "saved"`, {}, { data: "here" }).data).toBe(resolve("here"));
});

test("a certificate needs its key, and both are relative to the file that names them", () => {
  const { world, tls_cert, tls_key } = load(`${START}tls_cert = "cert.pem"`, { MUMMER_TLS_KEY: "key.pem" });
  expect([tls_cert, tls_key]).toEqual([join(world, "cert.pem"), resolve("key.pem")]);
  expect(refusal(() => load(`${START}tls_cert = "cert.pem"`))).toContain("tls_key is missing");
});

test("origins and proxies are lists", () => {
  const env = { MUMMER_ALLOWED_ORIGINS: "https://example.org/, *", MUMMER_TRUSTED_PROXIES: "::1, 10.0.0.0/8" };
  expect(load(START, env)).toMatchObject({
    allowed_origins: ["https://example.org/", "*"],
    trusted_proxies: ["::1", "10.0.0.0/8"],
  });
});

test("a file with CRLF and a byte-order mark loads, and 0 turns an optional limit off", () => {
  const toml = `\ufeff${START}tick_ms = 640 # a comment\ninput_on_tick = false\n[limits]\ncommands_per_second = 0\n`;
  expect(load(toml.replaceAll("\n", "\r\n"))).toMatchObject({
    start: "/town/square",
    limits: { commands_per_second: 0 },
  });
});

test.each([
  ["telnet_prot = 1", '"telnet_prot" is not a setting. Did you mean telnet_port?'],
  ["Telnet-Port = 1", "Did you mean telnet_port?"],
  ["[limit]\nturn_ms = 1", "Did you mean limits?"],
  ["[limits]\nturn_sm = 1", '"limits.turn_sm" is not a setting. Did you mean limits.turn_ms?'],
  ["[limits]\ntelnet_prot = 1", "Did you mean telnet_port, above the [limits] line?"],
  ["[limits]\nnmae = 1", "Did you mean name, above the [limits] line?"],
  ["turn_ms = 1", "Move it under a [limits] line."],
  ["[limits]\nwatch = true", "Move watch above the [limits] line."],
  ['world = "."', "choose another with --world"],
  ["limits = 3", "limits must be a section"],
  ["http_port = 70000", "http_port must be a port from 1 to 65535, or 0 for any free one, not 70000."],
  ['http_port = ""', "http_port must be a port"],
  ["watch = 2", "watch must be true or false, not 2."],
  ['log_level = "loud"', "log_level must be one of trace, debug"],
  ['allowed_origins = ["example.org"]', "allowed_origins must be a list of origins"],
  ['trusted_proxies = ["10.0.0.0/33"]', "trusted_proxies must be a list of addresses or networks"],
  ['trusted_proxies = ["localhost"]', "trusted_proxies must be a list of addresses or networks"],
  ["tick_ms = 0", "tick_ms must be a number above 0, not 0."],
  ["public_fields = [1]", "public_fields must be a list of field names"],
  ["[limits]\ntasks = 0", "limits.tasks must be a whole number above 0, not 0."],
  ["[limits]\nturn_ms = inf", "limits.turn_ms must be a number above 0, not Infinity."],
  ["name = Harrow Vale", "mummer.toml:2:8: "],
  ["watch =\u00a0true", "in the line: watch =<U+00A0>true"],
  ["watch = true\rtick_ms = 1", "in the line: watch = true<U+000D>tick_ms"],
])("%j is refused", (line, why) => {
  const message = refusal(() => load(START + line));
  expect(message).toMatch(/^\/.*mummer\.toml:/);
  expect(message).toContain(why);
});

test("other refusals name their source", () => {
  expect(refusal(() => load(""))).toContain("mummer.toml: start is missing");
  expect(refusal(() => load('start = "town square"'))).toContain("start must be the path of a room");
  expect(refusal(() => load(Buffer.from(`\ufeff${START}`, "utf16le")))).toContain("not UTF-8");
  expect(refusal(() => load(START, { MUMMER_TELNETPORT: "1" }))).toContain("Did you mean MUMMER_TELNET_PORT?");
  expect(refusal(() => load(START, { MUMMER_LIMITS_TASKS: "many" }))).toMatch(
    /^MUMMER_LIMITS_TASKS must be .* not 'many'/,
  );
  expect(refusal(() => load(START, {}, { http_port: "80a" }))).toMatch(/^--http-port must be a port/);
  expect(refusal(() => loadSettings({ world: tempFolder() }, {}))).toContain("is not a folder with a mummer.toml");
  expect(refusal(() => loadSettings({}, { MUMMER_WORLD: join(tempFolder(), "gone") }))).toContain("There is no folder");
});

test("the manual names every setting, and its example loads", () => {
  const manual = readFileSync(MANUAL, "utf8");
  const { limits, ...general } = load(/```toml\n(.*?)```/s.exec(manual)?.[1] ?? "");
  expect(limits.commands_per_second).toBe(10);
  for (const name of Object.keys(general)) expect(manual).toContain(`\n| \`${name}\` `);
});

test("the manual's table of limits is current (vitest -u rewrites it)", async () => {
  const rows = Object.entries(LIMITS).map(([name, limit]) => [
    `\`${name}\``,
    String(limit.default),
    `${limit.help}${"optional" in limit ? " 0 turns it off." : ""}`,
  ]);
  const head = ["Limit", "Default", "Bounds"];
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column].length)));
  const lines = [head, widths.map((width) => "-".repeat(width)), ...rows].map(
    (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |\n`,
  );
  const table = /^\| Limit .*\n(\|.*\n)*/m;
  const manual = readFileSync(MANUAL, "utf8");
  expect(manual).toMatch(table);
  await expect(manual.replace(table, () => lines.join(""))).toMatchFileSnapshot(MANUAL);
});
