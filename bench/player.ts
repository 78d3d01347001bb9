// A telnet player that keeps only what it has yet to read, so that a hundred of them cost little.

import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { setTimeout as delay } from "node:timers/promises";

const PATIENCE_MS = 60_000;
const KEPT_CHARACTERS = 4096;
const LOOK_GAP_MS = 2;

export class Player {
  private readonly socket: Socket;
  private unread = "";
  private check: (() => void) | undefined;

  static async connect(port: number): Promise<Player> {
    const player = new Player(connect({ host: "127.0.0.1", port, noDelay: true }));
    await once(player.socket, "connect");
    return player;
  }

  private constructor(socket: Socket) {
    this.socket = socket.setEncoding("latin1").unref();
    // A server that is killed resets its connections, and one that dies early makes `ask` run out of patience.
    socket.on("error", () => {});
    socket.on("data", (text: string) => {
      if (!this.check) return;
      this.unread = this.unread.slice(-KEPT_CHARACTERS) + text;
      this.check();
    });
  }

  /** Calls back with the name, in lower case, of each other player who says something. */
  overhear(onSpeech: (speaker: string) => void): void {
    this.socket.on("data", (text: string) => {
      for (const [speaker] of text.matchAll(/\w+(?= says,)/g)) onSpeech(speaker.toLowerCase());
    });
  }

  /** Types a line, and waits for the answer. */
  ask(line: string, answer: RegExp): Promise<RegExpExecArray> {
    this.unread = "";
    this.socket.write(`${line}\r\n`);
    return new Promise((resolve, reject) => {
      const timeout = setTimeout(
        () => reject(new Error(`"${line}" never gave ${answer}:\n${this.unread}`)),
        PATIENCE_MS,
      );
      this.check = (): void => {
        const found = answer.exec(this.unread);
        if (!found) return;
        clearTimeout(timeout);
        this.check = undefined;
        resolve(found);
      };
    });
  }

  /** Runs Lua, as an admin. Gives its result, if that is a number. */
  async evaluate(code: string): Promise<number> {
    return Number((await this.ask(`eval ${code.replaceAll("\n", " ")}`, /=> (\S+)\s/))[1]);
  }

  /** Looks again and again until the work is over. Gives how many milliseconds each look took. */
  async lookDuring(work: Promise<unknown>): Promise<number[]> {
    const times: number[] = [];
    let over = false;
    const end = (): void => {
      over = true;
    };
    work.then(end, end);
    while (!over) {
      const start = performance.now();
      await this.ask("look", /Exits:/);
      times.push(performance.now() - start);
      await delay(LOOK_GAP_MS);
    }
    await work;
    return times;
  }
}
