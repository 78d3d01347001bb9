// Who may read `/metrics`.

import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";

export interface MetricsRoute {
  readonly token: string | undefined;
  readonly read: () => Promise<string>;
}

export const METRICS_TYPE = "text/plain; version=0.0.4; charset=utf-8";

const LOOPBACK = /^(127\.|::1$)/;
const PROXY_HEADERS = ["forwarded", "x-forwarded-for", "x-real-ip", "via"];

/** Gives nothing if the request may be served. */
export function metricsRefusal(
  { headers }: IncomingMessage,
  token: string | undefined,
  bound: AddressInfo,
  hasProxies: boolean,
): [status: number, text: string] | undefined {
  if (token !== undefined) {
    const given = /^Bearer +(.*)$/i.exec(headers.authorization ?? "")?.[1] ?? "";
    if (timingSafeEqual(digest(given), digest(token))) return undefined;
    return [401, "Send the setting metrics_token in a header: Authorization: Bearer TOKEN"];
  }
  // A proxy on this machine brings the whole world to a loopback port.
  const isProxied = hasProxies || PROXY_HEADERS.some((name) => name in headers);
  if (LOOPBACK.test(bound.address) && !isProxied) return undefined;
  return [403, "Other machines can reach this server, so its metrics need the setting metrics_token."];
}

function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}
