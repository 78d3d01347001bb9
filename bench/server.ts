// Servers in processes of their own, and what Linux says that they use.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Limits } from "../src/protocol/limits.ts";
import { Player } from "./player.ts";

const MUMMER = fileURLToPath(new URL("../../bin/mummer.js", import.meta.url));
const BARE = fileURLToPath(new URL("bare-server.js", import.meta.url));

export const ROOM = `
  add_exit("north", "/start")
  function short() return "Market square" end
  function long() return "Stalls crowd the square. The bell has been rung " .. (state.rung or 0) .. " times." end`;

/** Numbers as letters, since names have no digits. */
export function nameOf(number: number): string {
  return `b${String(number).replace(/\d/g, (digit) => "abcdefghij".charAt(Number(digit)))}`;
}

export class Server {
  readonly port: number;
  private readonly child: ChildProcess;
  private readonly banner: string;
  private readonly discard: () => void;

  /** `mummer serve` on these scripts, with its store on disk and no limits on the rate of input. */
  static mummer(scripts: Record<string, string>, limits: Partial<Limits> = {}): Promise<Server> {
    const folder = mkdtempSync(join(tmpdir(), "mummer-bench-"));
    const world = join(folder, "world");
    for (const [path, text] of Object.entries({ "/start": ROOM, ...scripts })) {
      mkdirSync(dirname(join(world, path)), { recursive: true });
      writeFileSync(join(world, `${path}.lua`), text);
    }
    const all = { commands_per_second: 0, connections_per_address: 0, logins_per_minute: 0, ...limits };
    const lines = Object.entries(all).map(([name, value]) => `${name} = ${value}`);
    writeFileSync(join(world, "mummer.toml"), ['start = "/start"', "[limits]", ...lines].join("\n"));
    return Server.start([MUMMER, "serve", "--world", world, "--telnet-port=0", "--http-port=0"], folder);
  }

  static bare(): Promise<Server> {
    return Server.start([BARE], mkdtempSync(join(tmpdir(), "mummer-bench-")));
  }

  private static async start(args: readonly string[], cwd: string): Promise<Server> {
    const env = { PATH: process.env.PATH };
    const child = spawn(process.execPath, args, { cwd, env, stdio: ["ignore", "pipe", "ignore"] });
    const discard = (): void => {
      process.off("exit", discard);
      child.kill("SIGKILL");
      rmSync(cwd, { recursive: true, force: true, maxRetries: 3 });
    };
    process.on("exit", discard);
    let banner = "";
    for await (const text of child.stdout.iterator({ destroyOnReturn: false })) {
      banner += text;
      if (banner.endsWith("\n\n")) return new Server(child, banner, discard);
    }
    throw new Error(`This ended before it listened: node ${args.join(" ")}`);
  }

  private constructor(child: ChildProcess, banner: string, discard: () => void) {
    this.child = child;
    this.banner = banner;
    this.discard = discard;
    this.port = Number(/telnet \S+ (\d+)/.exec(banner)?.[1]);
  }

  /** Of all its threads, so the store and the garbage collector count too. */
  get cpuMs(): number {
    const threads = `/proc/${this.child.pid}/task`;
    const times = readdirSync(threads).map((id) =>
      Number.parseInt(readFileSync(`${threads}/${id}/schedstat`, "utf8"), 10),
    );
    return times.reduce((sum, nanoseconds) => sum + nanoseconds, 0) / 1e6;
  }

  get residentKiB(): number {
    return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${this.child.pid}/status`, "utf8"))?.[1]);
  }

  async join(name: string): Promise<Player> {
    const player = await Player.connect(this.port);
    await player.ask(`create ${name} open-sesame`, /Exits:/);
    return player;
  }

  async joinAsAdmin(): Promise<Player> {
    const admin = await this.join("Admin");
    await admin.ask(/claim \S+(?=\n\n)/.exec(this.banner)?.[0] ?? "", /now an admin/);
    return admin;
  }

  async stop(): Promise<void> {
    const exited = once(this.child, "exit");
    this.child.kill("SIGKILL");
    await exited;
    this.discard();
  }
}
