// The built `mummer` program as a child process, which is killed when its test ends.

import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { tempFolder } from "./folders.ts";

const PROGRAM = fileURLToPath(new URL("../../bin/mummer.js", import.meta.url));

export interface Exit {
  /** Null if a signal ended it. */
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

interface RunOptions {
  /** By default an empty folder. */
  readonly cwd?: string;
  readonly env?: Record<string, string>;
  readonly input?: string;
}

export interface ServerOptions extends RunOptions {
  readonly world?: string;
  /** By default `data` in the working folder. */
  readonly data?: string;
  readonly args?: readonly string[];
}

export interface ServerProcess {
  readonly pid: number;
  readonly telnetPort: number;
  readonly httpPort: number;
  readonly claimCode: string | undefined;
  /** What it has printed so far. */
  readonly output: { readonly stdout: string; readonly stderr: string };
  readonly exited: Promise<Exit>;
  kill(signal: NodeJS.Signals): Promise<Exit>;
}

export function runMummer(args: readonly string[], options: RunOptions = {}): Promise<Exit> {
  return start(args, options).exited;
}

/** Resolves once it is listening, on free ports. */
export function spawnServer(options: ServerOptions = {}): Promise<ServerProcess> {
  return launchServer(options).listening;
}

/** For a test that may kill it before it listens. */
export function launchServer({ world, data, args = [], ...options }: ServerOptions) {
  const folders = [...(world ? ["--world", world] : []), ...(data ? ["--data", data] : [])];
  const { child, output, exited } = start(["serve", "--telnet-port=0", "--http-port=0", ...folders, ...args], options);
  const kill = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return exited;
  };
  const listening = new Promise<void>((resolve, reject) => {
    child.stdout.on("data", () => output.stdout.endsWith("\n\n") && resolve());
    exited.then(({ code, stderr }) => reject(new Error(`The server ended with code ${code}:\n${stderr}`)));
  }).then(
    (): ServerProcess => ({
      pid: Number(child.pid),
      telnetPort: Number(/^ +telnet \S+ (\d+)$/m.exec(output.stdout)?.[1]),
      httpPort: Number(/^ +http:\S+:(\d+)\/$/m.exec(output.stdout)?.[1]),
      claimCode: /^ +claim (\S+)$/m.exec(output.stdout)?.[1],
      output,
      exited,
      kill,
    }),
  );
  return { listening, kill };
}

function start(args: readonly string[], { cwd = tempFolder(), env, input }: RunOptions) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("MUMMER_"));
  const child = spawn(process.execPath, [PROGRAM, ...args], { cwd, env: { ...Object.fromEntries(inherited), ...env } });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  // A program that refuses its arguments never reads its input.
  child.stdin.on("error", () => {}).end(input);
  const exited = new Promise<Exit>((resolve) => child.on("close", (code) => resolve({ code, ...output })));
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await exited;
  });
  return { child, output, exited };
}
