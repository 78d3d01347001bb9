// What every kind of WebSocket connection needs: pings, and a tidy end.

import type { WebSocket } from "ws";
import type { Cancel } from "../runtime/clock.ts";
import { type Edge, linger } from "./edge.ts";

const PING_MS = 30_000;
const UNANSWERED_PINGS = 3;

// Close codes of RFC 6455.
const NORMAL = 1000;
export const UNSUPPORTED_DATA = 1003;
export const NO_CLOSE_FRAME = 1006;

export function isOpenSocket(socket: WebSocket): boolean {
  return socket.readyState === socket.OPEN;
}

/** Answers pings, and cuts off a client that does not answer ours. */
export function keepAlive(socket: WebSocket, { clock, limits }: Edge): void {
  let unanswered = 0;
  let cancel: Cancel | undefined;
  const schedule = (): void => {
    if (isOpenSocket(socket)) cancel = clock.after(PING_MS, ping);
  };
  const ping = (): void => {
    // While we are not reading, the answers wait with the rest of the input.
    if (socket.isPaused) unanswered = 0;
    if (unanswered++ >= UNANSWERED_PINGS) socket.terminate();
    else socket.ping(undefined, undefined, schedule);
  };
  socket.on("ping", (data) => {
    if (socket.bufferedAmount <= limits.backlog_bytes) socket.pong(data);
  });
  socket.on("pong", () => {
    unanswered = 0;
  });
  socket.on("close", () => cancel?.());
  schedule();
}

export function closeSocket(socket: WebSocket, { clock }: Edge, code = NORMAL, reason?: string): void {
  if (socket.readyState === socket.CLOSED) return;
  socket.close(code, reason);
  linger(socket, clock, () => socket.terminate());
}
