// Servers in processes of their own, and what Linux says that they use.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Folder, PASSWORD, type Scripts, type Setup } from "./folder.ts";
import { Player } from "./player.ts";

export const MUMMER = fileURLToPath(new URL("../../bin/mummer.js", import.meta.url));
const BARE = fileURLToPath(new URL("bare-server.js", import.meta.url));

/** The environment of a server that is to be asked for `liveKiB`. */
export const PROBED = { NODE_OPTIONS: `--expose-gc --import=${new URL("soak-probe.js", import.meta.url)}` };

// Each server that is running has a listener of its own.
process.setMaxListeners(0);

export class Server {
  /** The folder for CPU profiles, if they are wanted. */
  static profiles: string | undefined;
  readonly port: number;
  readonly httpPort: number;
  private readonly child: ChildProcess;
  private folder: Folder | undefined;

  /** `mummer serve` on these scripts and std, with its store on disk. The folder goes when it stops. */
  static async mummer(scripts: Scripts, setup?: Setup): Promise<Server> {
    const folder = await Folder.make(scripts, setup);
    const server = await Server.on(folder);
    server.folder = folder;
    return server;
  }

  static on({ world, data }: Folder, env: NodeJS.ProcessEnv = {}): Promise<Server> {
    const flags = Server.profiles ? ["--cpu-prof", `--cpu-prof-dir=${Server.profiles}`] : [];
    return Server.start(
      [...flags, MUMMER, "serve", "--world", world, "--data", data, "--telnet-port=0", "--http-port=0"],
      env,
    );
  }

  static bare(playersPerRoom: number): Promise<Server> {
    return Server.start([BARE, String(playersPerRoom)]);
  }

  private static async start(args: readonly string[], env: NodeJS.ProcessEnv = {}): Promise<Server> {
    const child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "ignore", "ipc"] });
    const kill = (): boolean => child.kill("SIGKILL");
    process.prependListener("exit", kill);
    child.on("exit", () => process.off("exit", kill));
    let banner = "";
    for await (const text of child.stdout?.iterator({ destroyOnReturn: false }) ?? []) {
      banner += text;
      if (banner.endsWith("\n\n")) return new Server(child, banner);
    }
    throw new Error(`This ended before it listened: node ${args.join(" ")}`);
  }

  private constructor(child: ChildProcess, banner: string) {
    this.child = child;
    this.port = Number(/telnet \S+ (\d+)/.exec(banner)?.[1]);
    this.httpPort = Number(/http:\S+:(\d+)/.exec(banner)?.[1]);
  }

  get cpuMs(): number {
    return cpuMsOf(Number(this.child.pid));
  }

  /** The main thread has the id of its process. */
  get mainThreadMs(): number {
    return threadMs(`/proc/${this.child.pid}/task/${this.child.pid}`);
  }

  get residentKiB(): number {
    return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${this.child.pid}/status`, "utf8"))?.[1]);
  }

  /** What is left in the heap after a full collection. */
  async liveKiB(): Promise<number> {
    this.child.send({});
    const [{ live }] = (await once(this.child, "message")) as [{ live: number }];
    return live / 1024;
  }

  async cpuMsDuring(work: () => Promise<unknown>): Promise<number> {
    const before = this.cpuMs;
    await work();
    return this.cpuMs - before;
  }

  async join(name: string): Promise<Player> {
    const player = await Player.connect(this.port);
    await player.ask(`connect ${name} ${PASSWORD}`, /Exits:/);
    return player;
  }

  joinAsAdmin(): Promise<Player> {
    return this.join("Admin");
  }

  /** A profile is written only on a clean stop. */
  async stop(signal: NodeJS.Signals = Server.profiles ? "SIGTERM" : "SIGKILL"): Promise<void> {
    const exited = once(this.child, "exit");
    if (this.child.connected) this.child.disconnect();
    this.child.kill(signal);
    await exited;
    this.folder?.discard();
  }
}

/** Of all its threads, so the store and the garbage collector count too. */
export function cpuMsOf(pid: number): number {
  const threads = `/proc/${pid}/task`;
  return readdirSync(threads).reduce((sum, id) => sum + threadMs(`${threads}/${id}`), 0);
}

function threadMs(thread: string): number {
  return Number.parseInt(readFileSync(`${thread}/schedstat`, "utf8"), 10) / 1e6;
}
