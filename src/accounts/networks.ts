// The addresses and networks that staff type, each with one spelling.

import { BlockList, isIP, isIPv6, SocketAddress } from "node:net";
import { countedAs } from "../net/addresses.ts";

/** One subscriber has a whole IPv6 /64, so nothing smaller is told apart. */
const MOST_BITS = { ipv4: 32, ipv6: 64 } as const;
/** What comes before the IPv4 address in `::ffff:192.0.2.1`. */
const MAPPING_BITS = 96;

type Family = keyof typeof MOST_BITS;

export class Network {
  /** Such as `192.0.2.1`, `192.0.2.0/24` or `2001:db8::/64`. */
  readonly text: string;
  /** Its family and the hexadecimal digits that all its addresses share. That of any address in it begins with this. */
  readonly prefix: string;
  private readonly first: SocketAddress;
  private readonly bits: number;
  private list: BlockList | undefined;

  /** Also reads a connection's address. Bits past the mask are dropped, and an IPv4-mapped address is IPv4. */
  static parse(typed: string): Network | undefined {
    const [, address = "", mask] = /^([^/]*)(?:\/(\d{1,3}))?$/.exec(typed.replace(/["'[\]]|,$/g, "")) ?? [];
    const written = isIPv6(address) ? 128 : 32;
    let bits = Number(mask ?? written);
    if (isIP(address) === 0 || bits > written) return undefined;
    const counted = countedAs(address);
    if (counted.includes(":")) {
      const groups = counted.split(":", 4).map((group) => group.padStart(4, "0"));
      return new Network("ipv6", Buffer.from(groups.join(""), "hex"), Math.min(bits, MOST_BITS.ipv6));
    }
    if (isIPv6(address)) bits -= MAPPING_BITS;
    return bits < 0 ? undefined : new Network("ipv4", Buffer.from(counted.split(".").map(Number)), bits);
  }

  private constructor(family: Family, unmasked: Buffer, bits: number) {
    const bytes = Buffer.from(unmasked.map((byte, at) => byte & (0xff00 >> Math.min(Math.max(bits - 8 * at, 0), 8))));
    const hex = bytes.toString("hex");
    const address = family === "ipv4" ? bytes.join(".") : `${hex.replace(/..../g, "$&:")}:`;
    this.first = new SocketAddress({ address, family });
    this.bits = bits;
    this.text = family === "ipv4" && bits === MOST_BITS.ipv4 ? address : `${this.first.address}/${bits}`;
    this.prefix = `${family} ${hex.slice(0, bits >> 2)}`;
  }

  get isOneAddress(): boolean {
    return this.bits === MOST_BITS[this.first.family];
  }

  covers({ first, bits }: Network): boolean {
    // A BlockList would find every IPv4 address in `::/64`.
    if (first.family !== this.first.family || bits < this.bits) return false;
    if (!this.list) {
      this.list = new BlockList();
      this.list.addSubnet(this.first, this.bits);
    }
    return this.list.check(first);
  }
}
