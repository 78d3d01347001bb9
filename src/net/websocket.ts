// A WebSocket with no subprotocol, as a session's connection: text frames are lines in and plain text out.

import type { RawData, WebSocket } from "ws";
import type { Prompt } from "../protocol/session-messages.ts";
import type { Cancel } from "../runtime/clock.ts";
import type { Connection, Input, Output } from "../session/connection.ts";
import { stripMarkup } from "../text/markup.ts";
import { type Edge, linger } from "./edge.ts";
import { Intake } from "./intake.ts";
import { endsLine, LineReader } from "./lines.ts";
import { Printer } from "./printer.ts";

const PING_MS = 30_000;
const UNANSWERED_PINGS = 3;
const LINE_END = Buffer.from("\r\n");

// Close codes of RFC 6455.
const NORMAL = 1000;
const UNSUPPORTED_DATA = 1003;
const NO_CLOSE_FRAME = 1006;

export class WebSocketConnection implements Connection {
  readonly address: string;
  private readonly socket: WebSocket;
  private readonly edge: Edge;
  private readonly intake: Intake;
  private readonly printer: Printer;
  private readonly input: Input;
  private unansweredPings = 0;
  private cancelPing: Cancel | undefined;

  constructor(socket: WebSocket, address: string, edge: Edge) {
    this.address = address;
    this.socket = socket;
    this.edge = edge;
    const lines = new LineReader(edge.limits.line_bytes, {
      line: (text) => {
        this.printer.lineEchoed();
        this.input.line(text);
      },
      overlong: () => this.input.overlong(),
    });
    this.intake = new Intake(socket, (bytes) => lines.read(bytes));
    this.printer = new Printer(
      {
        backlog: () => socket.bufferedAmount,
        render: (markup) => `${stripMarkup(markup)}\n`,
        send: (text, prompt, onSent) => this.send(text, prompt, onSent),
      },
      edge.limits.backlog_bytes,
    );
    socket.on("message", (frame, isBinary) => this.read(frame, isBinary));
    socket.on("ping", (data) => {
      if (socket.bufferedAmount <= edge.limits.backlog_bytes) socket.pong(data);
    });
    socket.on("pong", () => {
      this.unansweredPings = 0;
    });
    // A bad frame. The library has already told the client, with the close code that fits.
    socket.on("error", () => this.drop());
    socket.on("close", (code) => {
      this.cancelPing?.();
      if (code === NO_CLOSE_FRAME) this.drop();
      else this.intake.end(() => this.input.end());
    });
    this.schedulePing();
    this.input = edge.sessions.accept(this);
  }

  write(output: Output): void {
    if (this.isOpen) this.printer.write(output);
  }

  pause(): void {
    this.intake.hold();
  }

  resume(): void {
    this.intake.release();
  }

  close(): void {
    this.intake.stop();
    if (this.socket.readyState === this.socket.CLOSED) return;
    this.socket.close(NORMAL);
    linger(this.socket, this.edge.clock, () => this.socket.terminate());
  }

  private get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  private read(frame: RawData, isBinary: boolean): void {
    if (isBinary || !Buffer.isBuffer(frame)) {
      this.socket.close(UNSUPPORTED_DATA, "Send lines as text frames.");
      this.drop();
    } else this.intake.push(endsLine(frame) ? frame : Buffer.concat([frame, LINE_END]));
  }

  private drop(): void {
    this.intake.stop();
    this.input.drop();
  }

  private send(text: string, prompt: Prompt | undefined, onSent: (() => void) | undefined): void {
    // A string would count towards the backlog by its characters, not its bytes.
    const bytes = Buffer.from(prompt ? text + stripMarkup(prompt.text) : text);
    if (this.isOpen) this.socket.send(bytes, { binary: false }, onSent);
  }

  private schedulePing(): void {
    if (this.isOpen) this.cancelPing = this.edge.clock.after(PING_MS, () => this.ping());
  }

  private ping(): void {
    // While we are not reading, the answers wait with the rest of the input.
    if (this.intake.paused) this.unansweredPings = 0;
    if (this.unansweredPings++ >= UNANSWERED_PINGS) this.socket.terminate();
    else this.socket.ping(undefined, undefined, () => this.schedulePing());
  }
}
