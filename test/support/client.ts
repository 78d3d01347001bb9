// A player's client on a real socket, for tests that read as play.

import { once } from "node:events";
import { connect } from "node:net";
import { WebSocket } from "ws";
import { TelnetParser } from "../../src/net/telnet/parser.ts";

export const PASSWORD = "open sesame";

const PATIENCE_MS = 15_000;

interface Link {
  send(line: string): void;
  drop(): void;
}

export class Client {
  /** Resolves when the connection has closed, whoever closed it. */
  readonly closed: Promise<void>;
  private readonly link: Link;
  private received = "";
  private unfinished = "";
  private consumed = 0;
  private isClosed = false;
  private onChange: (() => void) | undefined;

  /** It answers no negotiation, as `nc` does not, so its lines are never wrapped. */
  static async telnet(port: number): Promise<Client> {
    const socket = connect({ host: "127.0.0.1", port, noDelay: true });
    const client = new Client(socket, {
      send: (line) => socket.write(`${line}\r\n`),
      drop: () => socket.resetAndDestroy(),
    });
    const utf8 = new TextDecoder();
    const parser = new TelnetParser({
      data: (bytes) => client.receive(utf8.decode(bytes, { stream: true })),
      negotiate() {},
      subnegotiate() {},
    });
    socket.on("data", (chunk) => parser.read(chunk));
    await once(socket, "connect");
    return client;
  }

  static async websocket(port: number): Promise<Client> {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/ws`);
    const client = new Client(socket, { send: (line) => socket.send(line), drop: () => socket.terminate() });
    socket.on("message", (frame) => client.receive(String(frame)));
    await once(socket, "open");
    return client;
  }

  private constructor(socket: NodeJS.EventEmitter, link: Link) {
    this.link = link;
    socket.on("error", () => {});
    this.closed = new Promise((resolve) => {
      socket.on("close", () => {
        this.isClosed = true;
        this.onChange?.();
        resolve();
      });
    });
  }

  /** Everything seen so far, with `\n` between lines, and without telnet commands or colour. */
  get transcript(): string {
    return this.received;
  }

  send(line: string): void {
    this.link.send(line);
  }

  /** Waits for the text, and gives everything up to the end of it. No later call can match that output again. */
  expect(expected: string | RegExp, patienceMs = PATIENCE_MS): Promise<string> {
    if (this.onChange) throw new Error("this client is already waiting for something: await each expect in turn");
    // Made here, so that its stack names the line of the test.
    const failure = new Error();
    return new Promise((resolve, reject) => {
      const stop = () => {
        clearTimeout(timeout);
        this.onChange = undefined;
      };
      const fail = (why: string) => {
        stop();
        const wanted = typeof expected === "string" ? JSON.stringify(expected) : expected;
        const unread = this.received.slice(this.consumed).slice(-4000) || "(nothing)";
        failure.message = `${why} while waiting for ${wanted}. Since the last match it saw:\n${unread}`;
        reject(failure);
      };
      const timeout = setTimeout(fail, patienceMs, "The client ran out of time");
      this.onChange = () => {
        const unread = this.received.slice(this.consumed);
        const end = endOfMatch(unread, expected);
        if (end >= 0) {
          stop();
          this.consumed += end;
          resolve(unread.slice(0, end));
        } else if (this.isClosed) fail("The connection closed");
      };
      this.onChange();
    });
  }

  ask(line: string, expected: string | RegExp): Promise<string> {
    this.send(line);
    return this.expect(expected);
  }

  /** Gives what was shown, through the prompt that follows the room. */
  signUp(name: string): Promise<string> {
    return this.enter(`create ${name} ${PASSWORD}`);
  }

  logIn(name: string): Promise<string> {
    return this.enter(`connect ${name} ${PASSWORD}`);
  }

  /** Breaks the link with no goodbye. */
  drop(): void {
    if (!this.isClosed) this.link.drop();
  }

  private async enter(line: string): Promise<string> {
    return (await this.ask(line, "Exits:")) + (await this.expect(/\n.*> /));
  }

  private receive(text: string): void {
    // A colour code may be split between two packets, so an unfinished one waits for the rest.
    const whole = this.unfinished + text;
    this.unfinished = UNFINISHED_COLOUR.exec(whole)?.[0] ?? "";
    this.received += whole.slice(0, whole.length - this.unfinished.length).replace(COLOUR_OR_CR, "");
    this.onChange?.();
  }
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code begins with ESC
const UNFINISHED_COLOUR = /\x1b(\[[\d;]*)?$/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above
const COLOUR_OR_CR = /\x1b\[[\d;]*m|\r/g;

function endOfMatch(text: string, expected: string | RegExp): number {
  if (typeof expected === "string") {
    const start = text.indexOf(expected);
    return start < 0 ? -1 : start + expected.length;
  }
  const match = new RegExp(expected).exec(text);
  return match ? match.index + match[0].length : -1;
}
