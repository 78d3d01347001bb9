// A telnet client's socket, as a session's connection.

import type { Socket } from "node:net";
import type { Prompt } from "../../protocol/session-messages.ts";
import type { Connection, Input, Output } from "../../session/connection.ts";
import { toAnsi } from "../../text/ansi.ts";
import { wrap } from "../../text/wrap.ts";
import { type Edge, linger } from "../edge.ts";
import { Intake } from "../intake.ts";
import { LineReader } from "../lines.ts";
import { Printer } from "../printer.ts";
import { IAC } from "./codes.ts";
import { Negotiation } from "./negotiation.ts";
import { hideInput } from "./options/echo.ts";
import { TelnetParser } from "./parser.ts";

export class TelnetConnection implements Connection {
  readonly address: string;
  private readonly socket: Socket;
  private readonly edge: Edge;
  private readonly negotiation = new Negotiation();
  private readonly parser: TelnetParser;
  private readonly lines: LineReader;
  private readonly intake: Intake;
  private readonly printer: Printer;
  private readonly input: Input;
  /** A prompt that was shown before the client was known to speak telnet, and is still the last thing sent. */
  private unmarked: Prompt | undefined;

  constructor(socket: Socket, edge: Edge) {
    this.address = socket.remoteAddress ?? "";
    this.socket = socket;
    this.edge = edge;
    this.lines = new LineReader(edge.limits.line_bytes, {
      line: (text) => {
        if (!this.negotiation.terminal.hidingInput) this.printer.lineEchoed();
        this.input.line(text);
      },
      overlong: () => this.input.overlong(),
    });
    this.parser = new TelnetParser({
      data: (bytes) => this.lines.read(bytes),
      negotiate: (verb, option) => this.negotiation.negotiate(verb, option),
      subnegotiate: (option, payload) => this.negotiation.subnegotiate(option, payload),
    });
    this.intake = new Intake(socket, (bytes) => this.read(bytes));
    this.printer = new Printer(
      {
        backlog: () => socket.writableLength,
        render: (markup) => this.render(markup),
        send: (text, prompt, onSent) => this.send(text, prompt, onSent),
      },
      edge.limits.backlog_bytes,
    );
    socket.on("data", (chunk) => this.intake.push(chunk));
    socket.on("end", () => this.intake.end(() => this.end()));
    socket.on("close", () => {
      if (socket.readableEnded) return;
      this.intake.stop();
      this.input.drop();
    });
    this.sendCommands(this.negotiation.take());
    this.input = edge.sessions.accept(this);
  }

  write(output: Output): void {
    if (this.socket.writable) this.printer.write(output);
  }

  pause(): void {
    this.intake.hold();
  }

  resume(): void {
    this.intake.release();
  }

  close(): void {
    this.intake.stop();
    if (this.socket.destroyed) return;
    this.sendCommands(hideInput(false, this.negotiation.terminal));
    this.socket.end();
    linger(this.socket, this.edge.clock, () => this.socket.destroy());
  }

  private read(bytes: Uint8Array): void {
    try {
      this.parser.read(bytes);
    } catch (error) {
      this.edge.onFault(error);
      this.socket.destroy();
    }
    const commands = this.negotiation.take();
    if (this.unmarked && this.negotiation.speaksTelnet) {
      const { terminal } = this.negotiation;
      commands.push(...hideInput(this.unmarked.mode === "secret", terminal), IAC, terminal.promptMark);
      this.unmarked = undefined;
    }
    this.sendCommands(commands);
  }

  private end(): void {
    this.lines.end();
    this.input.end();
  }

  private render(markup: string): string {
    const { width } = this.negotiation.terminal;
    const text = toAnsi(markup);
    return `${withCrLf(width > 0 ? wrap(text, width) : text)}\r\n`;
  }

  // UTF-8 never holds the byte 255, so text needs no escaping.
  private send(text: string, prompt: Prompt | undefined, onSent: (() => void) | undefined): void {
    if (!this.socket.writable) return;
    const { speaksTelnet, terminal } = this.negotiation;
    const shown = prompt ? text + withCrLf(toAnsi(prompt.text)) : text;
    this.unmarked = speaksTelnet ? undefined : prompt;
    // One character for each byte: the backlog is counted exactly, and holds on to none of Node's shared buffers.
    let bytes = Buffer.from(shown).toString("latin1");
    if (prompt && speaksTelnet) {
      const before = hideInput(prompt.mode === "secret", terminal);
      bytes = String.fromCharCode(...before) + bytes + String.fromCharCode(IAC, terminal.promptMark);
    }
    this.socket.write(bytes, "latin1", onSent);
  }

  /** Answers cannot be skipped, so a client that asks for more than it reads is not heard until it catches up. */
  private sendCommands(bytes: readonly number[]): void {
    if (bytes.length === 0 || !this.socket.writable) return;
    const behind = this.socket.writableLength > this.edge.limits.backlog_bytes;
    if (behind) this.intake.hold();
    this.socket.write(Buffer.from(bytes), behind ? this.intake.release : undefined);
  }
}

function withCrLf(text: string): string {
  return text.replaceAll("\n", "\r\n");
}
