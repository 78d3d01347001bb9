// Connects to NATS with what the settings say. No message shows the URL, which may hold a password.

import { checkServerIdentity } from "node:tls";
import { connect, type NatsConnection, type NodeConnectionOptions } from "@nats-io/transport-node";
import { Refusal } from "../protocol/errors.ts";

export interface NatsSettings {
  /** One, or several with commas between. Credentials are those of the first. */
  readonly nats_url: string;
  readonly nats_ca: string | undefined;
  readonly nats_cert: string | undefined;
  readonly nats_key: string | undefined;
}

/** Once connected, it tries for ever to connect again. */
export async function connectNats(settings: NatsSettings, name: string): Promise<NatsConnection> {
  const { nats_url, nats_ca: caFile, nats_cert: certFile, nats_key: keyFile } = settings;
  const urls = nats_url.split(/,\s*(?=\w+:\/\/)/).map((url) => new URL(url));
  const secure = caFile !== undefined || certFile !== undefined || urls.some(({ protocol }) => protocol === "tls:");
  const tls = { caFile, certFile, keyFile, checkServerIdentity: identityCheckFor(urls) };
  try {
    return await connect({
      name,
      servers: urls.map(({ host }) => host),
      ...credentialsIn(urls[0]),
      tls: secure ? tls : undefined,
      timeout: 5000,
      maxReconnectAttempts: -1,
      ignoreAuthErrorAbort: true,
      reconnectTimeWait: 250,
      pingInterval: 2000,
      maxPingOut: 3,
    });
  } catch (error) {
    throw new Refusal(`Cannot use the NATS server that nats_url names (${(error as Error).message}).`);
  }
}

/** For a server that is named by its address, the client would check the certificate against "localhost". */
function identityCheckFor(urls: readonly URL[]): typeof checkServerIdentity {
  const hosts = urls.map(({ hostname }) => hostname.replace(/^\[|\]$/g, ""));
  return (name, certificate) => {
    const errors = (hosts.includes(name) ? [name] : hosts).map((host) => checkServerIdentity(host, certificate));
    return errors.includes(undefined) ? undefined : errors[0];
  };
}

function credentialsIn(url: URL | undefined): Pick<NodeConnectionOptions, "user" | "pass" | "token"> {
  if (!url?.username) return {};
  const user = decodeURIComponent(url.username);
  return url.password ? { user, pass: decodeURIComponent(url.password) } : { token: user };
}
