// The `mummer serve` processes of a cluster on one machine.

import { Refusal } from "../../protocol/errors.ts";
import { Child } from "./child.ts";

/** By the names of their settings. */
export type Ports = Readonly<Record<string, number>>;

export interface LocalNode {
  readonly name: string;
  readonly child: Child;
}

const HIGHEST_PORT = 65_535;

/** Each node's ports, counting up from the first's. 0 stays 0. */
export function planPorts(first: Ports, nodes: number): Ports[] {
  const taken = new Map<number, string>();
  const take = (setting: string, port: number): number => {
    const other = taken.get(port);
    if (other || port > HIGHEST_PORT) {
      const why = other ? `${other} and ${setting} would both reach ${port}` : `${setting} would pass ${HIGHEST_PORT}`;
      throw new Refusal(`Ports count up from node to node, and with ${nodes} nodes ${why}. Choose others.`);
    }
    taken.set(port, setting);
    return port;
  };
  return Array.from({ length: nodes }, (_, index) =>
    Object.fromEntries(Object.entries(first).map(([setting, port]) => [setting, port && take(setting, port + index)])),
  );
}

/** Settings go in variables, because anybody on the machine can read a process's arguments. */
export function launchNode(name: string, settings: Readonly<Record<string, string | number | boolean>>): LocalNode {
  const variables = Object.entries({ ...settings, node_name: name }).map(([key, value]) => [
    `MUMMER_${key.toUpperCase()}`,
    String(value),
  ]);
  const child = new Child({
    name,
    file: process.execPath,
    args: [String(process.argv[1]), "serve"],
    env: { ...process.env, ...Object.fromEntries(variables) },
    ready: ["stdout", /\n\n$/],
    stopSignal: "SIGTERM",
    killSignal: "KILL",
    onLog: (line) => console.error(`${name}: ${line}`),
    onDeath: (report) => console.error(report),
  });
  return { name, child };
}

/** What `mummer serve` printed, taken apart. */
export function bannerOf({ child }: LocalNode): { addresses: string[]; claimCode: string | undefined } {
  const { stdout } = child.output;
  return {
    addresses: stdout.match(/^ {2}(telnet |https?:).*/gm) ?? [],
    claimCode: /^ {2}claim (\S+)/m.exec(stdout)?.[1],
  };
}
