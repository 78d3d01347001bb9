// Real ports, sessions and router around a stand-in player, on a virtual clock and a store that can be held up.

import pino from "pino";
import { expect, onTestFinished, vi } from "vitest";
import { Accounts } from "../../src/accounts/accounts.ts";
import { type ListenOptions, listen } from "../../src/net/listen.ts";
import { Pages } from "../../src/net/pages.ts";
import { Refusal } from "../../src/protocol/errors.ts";
import { accountOf } from "../../src/protocol/ids.ts";
import { DEFAULT_LIMITS, type Limits } from "../../src/protocol/limits.ts";
import { type Envelope, inBackground } from "../../src/protocol/messages.ts";
import { COMMAND_PROMPT, type Prompt, type ToSession } from "../../src/protocol/session-messages.ts";
import type { Store } from "../../src/protocol/store.ts";
import type { View } from "../../src/protocol/views.ts";
import { Journal } from "../../src/runtime/journal.ts";
import { Scheduler } from "../../src/runtime/scheduler.ts";
import { VirtualClock } from "../../src/runtime/virtual-clock.ts";
import { catalogueFiles } from "../../src/scripts/catalogue-files.ts";
import type { Output } from "../../src/session/connection.ts";
import { Sessions } from "../../src/session/sessions.ts";
import { Catalogue } from "../../src/text/catalogue.ts";
import { plain } from "../../src/text/markup.ts";
import { Client } from "../support/client.ts";
import { loneRouter } from "../support/router.ts";

export function until<T>(check: () => T): Promise<T> {
  return vi.waitUntil(check, { timeout: 20_000, interval: 2 }) as Promise<T>;
}

export function memoryJournal(clock = new VirtualClock()) {
  const rows = new Map<string, Uint8Array>();
  let held = Promise.resolve();
  const store: Store = {
    get: async (collection, key) => rows.get(`${collection}:${key}`),
    scan: async (collection, prefix) =>
      [...rows]
        .filter(([slot]) => slot.startsWith(`${collection}:${prefix}`))
        .map(([slot, value]) => [slot.slice(collection.length + 1), value]),
    async commit(writes) {
      await held;
      for (const { collection, key, value } of writes) {
        if (value) rows.set(`${collection}:${key}`, value);
        else rows.delete(`${collection}:${key}`);
      }
    },
    async close() {},
  };
  const holdCommits = () => {
    let release = () => {};
    held = new Promise((resolve) => {
      release = resolve;
    });
    return release;
  };
  return { rows, holdCommits, journal: new Journal({ store, clock, onFailure() {}, onRecovery() {} }) };
}

/** Knows `quit`, `stall`, `write`, `password` and `show MARKUP`, and answers any other line with `Heard [LINE]`. */
class StandIn {
  /** Each line it was given, with the other messages in angle brackets. */
  readonly log: string[] = [];
  session: string | undefined;
  failNextAttach = false;
  unstall = () => {};
  private mode = "command";

  constructor(private readonly post: (to: string, message: ToSession) => void) {}

  tell(text: string) {
    if (this.session) this.post(this.session, { type: "output", text });
  }

  show(view: View) {
    if (this.session) this.post(this.session, { type: "view", view });
  }

  prompt(prompt: Prompt) {
    this.mode = prompt.mode;
    if (this.session) this.post(this.session, { type: "prompt", prompt });
  }

  receive({ from, message }: Envelope) {
    this.log.push(message.type === "input" ? message.line : `<${message.type}>`);
    if (message.type === "attach") this.attach(from);
    if (message.type === "detach" && from === this.session) this.session = undefined;
    return message.type === "input" ? this.run(from, message.line) : undefined;
  }

  trySleep() {
    return false;
  }

  private attach(session: string) {
    if (this.session) this.post(this.session, { type: "close", text: "You have logged in elsewhere." });
    this.session = session;
    if (this.failNextAttach) {
      this.failNextAttach = false;
      throw new Refusal("The login hook failed.");
    }
    this.tell("#eA bare stage#n\nExits: none");
  }

  private run(session: string, line: string) {
    if (this.mode !== "command") {
      if (this.mode === "secret" || line === ".") this.prompt(COMMAND_PROMPT);
      if (line === ".") this.tell("Saved.");
    } else if (line === "write") this.prompt({ text: "] ", mode: "editor" });
    else if (line === "password") this.prompt({ text: "New password: ", mode: "secret" });
    else if (line === "quit") this.post(session, { type: "close", text: "Farewell." });
    else if (line.startsWith("show ")) this.tell(line.slice(5));
    else if (line === "stall") {
      return new Promise<void>((resolve) => {
        this.unstall = resolve;
      });
    } else this.tell(`Heard [${plain(line)}]`);
    return undefined;
  }
}

export async function openStage(changed: Partial<Limits> = {}, serving: Partial<ListenOptions> = {}) {
  const limits = { ...DEFAULT_LIMITS, commands_per_second: 0, logins_per_minute: 0, ...changed };
  const faults: unknown[] = [];
  const onFault = (error: unknown) => void faults.push(error);
  const clock = new VirtualClock();
  const { journal, holdCommits } = memoryJournal(clock);
  const text = new Catalogue(catalogueFiles("en"));
  const accounts = await Accounts.open(journal, { cost: 16, text: () => text });
  // On steady time, what shares a pass of the event loop, and so a write, does not depend on the machine.
  const scheduler = new Scheduler(limits, onFault, true);
  const players = new Map<string, StandIn>();
  const player = (name: string): StandIn => {
    const post = (to: string, message: ToSession) => void router.send(`player:${name}`, to, message, inBackground());
    const found = players.get(name) ?? new StandIn(post);
    players.set(name, found);
    return found;
  };
  const load = async (id: string) => () => player(accountOf(id));
  const router = loneRouter({ journal, scheduler, clock, limits, onFault, load });
  const sessions = new Sessions({ router, journal, accounts, clock, limits, text, onFault });
  const status = { ready: true };
  const logged: Record<string, unknown>[] = [];
  const log = pino({}, { write: (line) => void logged.push(JSON.parse(line)) });
  const options = {
    log,
    pages: new Pages({ name: serving.name ?? "Test Stage", language: "en", world: "no-world" }, () => text, log),
    name: "Test Stage",
    players: () => players.size,
    host: "127.0.0.1",
    limits,
    text: () => text,
    sessions,
    clock,
    onFault,
    isReady: () => status.ready,
    ...serving,
  };
  const ports = await listen({ ...options, telnetPort: 0, httpPort: 0 });
  onTestFinished(async () => {
    await ports.close();
    expect(faults).toEqual([]);
  });

  /** Lets everything happen that needs neither the clock nor a socket. */
  const settle = async () => {
    for (let quiet = 0; quiet < 3; quiet = scheduler.idle ? quiet + 1 : 0) await new Promise(setImmediate);
  };
  const connect = (transport = "telnet") =>
    transport === "telnet" ? Client.telnet(ports.telnetPort) : Client.websocket(ports.httpPort);
  return {
    ...{ accounts, clock, journal, holdCommits, sessions, status, options, player, settle, connect, logged, text },
    telnetPort: ports.telnetPort,
    httpPort: ports.httpPort,
    telnetTlsPort: ports.telnetTlsPort ?? 0,
    advance: (ms: number) => clock.advance(ms, settle),
    async join(name: string, transport = "telnet") {
      const client = await connect(transport);
      await client.signUp(name);
      return client;
    },
    /** A session with no socket, already logged in. */
    async inProcess(name: string) {
      const seen = { writes: [] as Output[], paused: false, closed: false };
      const input = sessions.accept(
        {
          address: "here",
          write: (output) => seen.writes.push(output),
          pause: () => Object.assign(seen, { paused: true }),
          resume: () => Object.assign(seen, { paused: false }),
          close: () => Object.assign(seen, { closed: true }),
        },
        accounts.createWithoutPassword(name, "player"),
      );
      await until(() => seen.writes.at(-1)?.prompt);
      seen.writes.length = 0;
      const { log } = player(name);
      log.length = 0;
      const type = async (...lines: string[]) => {
        for (const line of lines) input.line(line);
        await settle();
      };
      return { input, seen, log, type };
    },
  };
}
