// Opens the telnet and HTTP ports.

import { once } from "node:events";
import { type AddressInfo, createServer, type Server, type Socket } from "node:net";
import { Refusal } from "../protocol/errors.ts";
import type { Edge } from "./edge.ts";
import { createHttpServer } from "./http.ts";
import { TelnetConnection } from "./telnet/connection.ts";

export interface ListenOptions extends Edge {
  /** The world's. */
  readonly name: string;
  readonly host: string;
  /** 0 picks a free port. */
  readonly telnetPort: number;
  readonly httpPort: number;
  readonly isReady: () => boolean;
}

export interface Listening {
  readonly telnetPort: number;
  readonly httpPort: number;
  /** Cuts off every client. To say goodbye first, await `Sessions.closeAll`. */
  close(): Promise<void>;
}

interface Port {
  readonly number: number;
  close(): Promise<void>;
}

/** Room for everybody to come back at once after a restart. The operating system may allow fewer. */
const PENDING_CONNECTIONS = 4096;

/** Rejects with a Refusal, and leaves nothing open, if a port cannot be had. */
export async function listen(options: ListenOptions): Promise<Listening> {
  const telnetServer = createServer(
    { allowHalfOpen: true, noDelay: true, keepAlive: true, keepAliveInitialDelay: 60_000 },
    (socket) => new TelnetConnection(socket, options),
  );
  const telnet = await open(telnetServer, options.telnetPort, "--telnet-port", options);
  try {
    const httpServer = createHttpServer(options);
    const http = await open(httpServer, options.httpPort, "--http-port", options);
    return {
      telnetPort: telnet.number,
      httpPort: http.number,
      async close(): Promise<void> {
        await Promise.all([telnet.close(), http.close()]);
      },
    };
  } catch (error) {
    await telnet.close();
    throw error;
  }
}

async function open(server: Server, port: number, flag: string, { host, onFault }: ListenOptions): Promise<Port> {
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => {
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket));
    // A broken link is no fault of the server's, and `close` follows.
    socket.on("error", () => {});
  });
  try {
    await once(server.listen({ host, port, backlog: PENDING_CONNECTIONS }), "listening");
  } catch (error) {
    throw explain(error as NodeJS.ErrnoException, host, port, flag);
  }
  server.on("error", onFault);
  return {
    number: (server.address() as AddressInfo).port,
    async close(): Promise<void> {
      const closed = [...sockets].map((socket) => new Promise((resolve) => socket.once("close", resolve).destroy()));
      await Promise.all([new Promise((resolve) => server.close(resolve)), ...closed]);
    },
  };
}

function explain({ code, message }: NodeJS.ErrnoException, host: string, port: number, flag: string): Refusal {
  switch (code) {
    case "EADDRINUSE":
      return new Refusal(
        `Port ${port} on ${host} is already in use. Stop what uses it, or choose another with ${flag}.`,
      );
    case "EACCES":
      return new Refusal(`This user may not listen on port ${port}. Choose one above 1023 with ${flag}.`);
    default:
      return new Refusal(`Cannot listen on ${host}, port ${port} (${message}). Check --host and ${flag}.`);
  }
}
