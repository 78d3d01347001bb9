// A socket that shows and sends bytes as they are, written as one character each.

import { once } from "node:events";
import { connect } from "node:net";
import type { Duplex } from "node:stream";
import { onTestFinished } from "vitest";
import { until } from "../session/stage.ts";

export const [IAC, SB, SE, GA, EOR_MARK] = ["\xff", "\xff\xfa", "\xff\xf0", "\xff\xf9", "\xff\xef"];
export const [WILL, WONT, DO, DONT] = ["\xff\xfb", "\xff\xfc", "\xff\xfd", "\xff\xfe"];
export const [BINARY, ECHO, SGA, TIMING_MARK, EOR, NAWS] = ["\x00", "\x01", "\x03", "\x06", "\x19", "\x1f"];

export const [TTYPE, CHARSET, MSSP, MCCP2, GMCP] = ["\x18", "\x2a", "\x46", "\x56", "\xc9"];

export function gmcp(message: string) {
  return SB + GMCP + Buffer.from(message).toString("latin1") + SE;
}

export async function rawSocket(port: number) {
  const socket = connect({ host: "127.0.0.1", port, noDelay: true, allowHalfOpen: true });
  const client = rawStream(socket);
  await once(socket, "connect");
  return client;
}

export function rawStream<Stream extends Duplex>(socket: Stream) {
  onTestFinished(() => void socket.destroy());
  let unread = "";
  socket.on("error", () => {});
  socket.on("data", (chunk) => {
    unread += chunk.toString("latin1");
  });
  const send = (bytes: string) => socket.write(bytes, "latin1");
  const through = async (expected: string) => {
    await until(() => unread.includes(expected)).catch(() => {
      throw new Error(`wanted ${JSON.stringify(expected)} but saw ${JSON.stringify(unread.slice(-2000))}`);
    });
    const seen = unread.slice(0, unread.indexOf(expected) + expected.length);
    unread = unread.slice(seen.length);
    return seen;
  };
  const ask = (bytes: string, expected: string) => {
    send(bytes);
    return through(expected);
  };
  return { socket, send, through, ask };
}
