// The HTTP routes, and the upgrade to a WebSocket.

import { createServer, type IncomingMessage, type Server, STATUS_CODES } from "node:http";
import type { Socket } from "node:net";
import type { Duplex } from "node:stream";
import { WebSocketServer } from "ws";
import { SUBPROTOCOL } from "../protocol/frames.ts";
import { Headcount } from "../session/headcount.ts";
import { type Edge, linger } from "./edge.ts";
import { FrameConnection } from "./frames/connection.ts";
import { pageAt } from "./pages.ts";
import { WebSocketConnection } from "./websocket.ts";

export interface Site extends Edge {
  readonly name: string;
  readonly isReady: () => boolean;
}

type Answer = [status: number, text: string];

const HEADERS = {
  "Content-Type": "text/plain; charset=utf-8",
  "Cache-Control": "no-store",
  "X-Content-Type-Options": "nosniff",
};

export function createHttpServer(site: Site): Server {
  const webSockets = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: site.limits.frame_bytes,
    // One frame for each pass of the event loop, however many a packet holds.
    allowSynchronousEvents: false,
    // Automatic pongs would pile up for a client that pings and never reads.
    autoPong: false,
    handleProtocols: (offered) => offered.has(SUBPROTOCOL) && SUBPROTOCOL,
  });
  // Sockets are counted here until they become sessions, which have a count of their own.
  const headcount = new Headcount(site.limits);
  const counted = new Map<Duplex, string>();
  const uncount = (socket: Duplex): void => {
    const address = counted.get(socket);
    if (address !== undefined) headcount.leave(address);
    counted.delete(socket);
  };

  const server = createServer({ keepAlive: true, keepAliveInitialDelay: 60_000 }, (request, response) => {
    // Either it has had its refusal, or it is pipelining, which no browser does and which Node does not pace.
    if (!counted.has(request.socket) || !response.socket) {
      request.socket.destroy();
      return;
    }
    const page = isRead(request) ? pageAt(pathOf(request), site.name) : undefined;
    if (page) {
      response.writeHead(200, { ...HEADERS, ...page.headers }).end(page.body);
      return;
    }
    const [status, text] = answer(request, site);
    response.writeHead(status, status === 405 ? { ...HEADERS, Allow: "GET, HEAD" } : HEADERS).end(`${text}\n`);
  });
  server.on("connection", (socket: Socket) => {
    const address = socket.remoteAddress ?? "";
    const refusal = headcount.enter(address);
    if (refusal) refuse(socket, [503, refusal.message], site);
    else counted.set(socket, address);
    socket.on("close", () => uncount(socket));
  });
  server.on("upgrade", (request, socket, head) => {
    const address = counted.get(socket);
    if (address === undefined) socket.resume();
    else if (pathOf(request) !== "/ws") refuse(socket, [404, "The WebSocket is at /ws."], site);
    else if (!isSameOrigin(request)) refuse(socket, [403, "Pages from other sites may not connect."], site);
    else {
      webSockets.handleUpgrade(request, socket, head, (webSocket) => {
        if (webSocket.protocol === SUBPROTOCOL) new FrameConnection(webSocket, address, site, () => uncount(socket));
        else {
          uncount(socket);
          new WebSocketConnection(webSocket, address, site);
        }
      });
    }
  });
  return server;
}

function answer(request: IncomingMessage, site: Site): Answer {
  if (!isRead(request)) return [405, "Only GET and HEAD are served."];
  switch (pathOf(request)) {
    case "/healthz":
      return [200, "ok"];
    case "/readyz":
      return site.isReady() ? [200, "ready"] : [503, "not ready"];
    case "/ws":
      return [426, "Connect to this address with a WebSocket client."];
    default:
      return [404, "There is nothing at this address."];
  }
}

function isRead({ method }: IncomingMessage): boolean {
  return method === "GET" || method === "HEAD";
}

function pathOf({ url = "" }: IncomingMessage): string {
  return url.replace(/\?.*/, "");
}

/** Browsers always send Origin. Other clients need not, and no page can borrow their user's network. */
function isSameOrigin({ headers: { origin, host } }: IncomingMessage): boolean {
  return origin === undefined || (URL.canParse(origin) && new URL(origin).host === host?.toLowerCase());
}

function refuse(socket: Duplex, [status, text]: Answer, { clock }: Edge): void {
  const headers = Object.entries({ ...HEADERS, "Content-Length": Buffer.byteLength(text) + 1, Connection: "close" });
  const head = [`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, ...headers.map(([name, value]) => `${name}: ${value}`)];
  socket.resume().end(`${head.join("\r\n")}\r\n\r\n${text}\n`);
  linger(socket, clock, () => socket.destroy());
}
