// Whose connection this is, for the limits that go by address.

import type { IncomingMessage } from "node:http";
import { BlockList, isIP, isIPv6, type Socket } from "node:net";

/** One subscriber has a whole IPv6 /64, so that counts as one address. */
export function countedAs(address: string): string {
  if (!isIPv6(address)) return address;
  // A URL gives each address one spelling, all in hexadecimal.
  const canonical = new URL(`http://[${address.replace(/%.*/, "")}]`).hostname.slice(1, -1);
  const [head = [], tail = []] = canonical.split("::").map((half) => (half === "" ? [] : half.split(":")));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail];
  if (groups.slice(0, 6).join(":") !== "0:0:0:0:0:ffff") return `${groups.slice(0, 4).join(":")}::/64`;
  const halves = groups.slice(6).map((group) => Number.parseInt(group, 16));
  return halves.flatMap((half) => [half >> 8, half & 0xff]).join(".");
}

export class Proxies {
  private readonly trusted = new BlockList();

  /** Each is an address, or a network such as `10.0.0.0/8`. */
  constructor(networks: readonly string[]) {
    for (const network of networks) {
      const [address = "", bits] = network.split("/");
      if (bits === undefined) this.trusted.addAddress(address, familyOf(address));
      else this.trusted.addSubnet(address, Number(bits), familyOf(address));
    }
  }

  get any(): boolean {
    return this.trusted.rules.length > 0;
  }

  /** Each of a trusted proxy's sockets counts apart, since it may be anybody's. */
  socketCountedAs({ remoteAddress = "", remotePort }: Socket): string {
    return this.trusts(remoteAddress) ? `${remoteAddress} ${remotePort}` : countedAs(remoteAddress);
  }

  /** Each proxy adds its own client to the end of the list. What comes before the first stranger may be made up. */
  clientOf({ socket, headers }: IncomingMessage): string {
    const hops = String(headers["x-forwarded-for"] ?? "").split(",");
    let address = socket.remoteAddress ?? "";
    while (this.trusts(address)) {
      const earlier = withoutPort(hops.pop()?.trim() ?? "");
      if (isIP(earlier) === 0) break;
      address = earlier;
    }
    return countedAs(address);
  }

  private trusts(address: string): boolean {
    return isIP(address) !== 0 && this.trusted.check(address, familyOf(address));
  }
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIPv6(address) ? "ipv6" : "ipv4";
}

/** Some proxies write `192.0.2.1:5000` or `[2001:db8::1]:5000`. */
function withoutPort(hop: string): string {
  return hop.replace(/^(?:\[(.*)\]|([\d.]+))(?::\d+)?$/, "$1$2");
}
