import { expect, test } from "vitest";
import { Network } from "../../src/accounts/networks.ts";
import { seededRandom } from "../../src/runtime/seeded-random.ts";

test.each([
  ["192.0.2.7/32", "192.0.2.7"],
  ['"192.0.2.200/25",', "192.0.2.128/25"],
  ["::FFFF:192.0.2.7", "192.0.2.7"],
  ["::ffff:c000:207/120", "192.0.2.0/24"],
  ["[2001:0DB8:0:1::7]/128", "2001:db8:0:1::/64"],
  ["2001:db8:ffff::/33", "2001:db8:8000::/33"],
  ["fe80::1%eth0", "fe80::/64"],
  ["::1", "::/64"],
  ...["192.0.2", "192.0.2.7/33", "192.0.2.7/", "192.0.2.7:4000", "::/129", "::ffff:0:0/95", ""].map((bad) => [bad]),
])("%s is %s", (typed, text?: string) => {
  expect(Network.parse(typed)?.text).toBe(text);
});

test("no IPv6 network covers an IPv4 address", () => {
  for (const network of ["::/0", "::1"]) expect(Network.parse(network).covers(Network.parse("192.0.2.7"))).toBe(false);
});

test("a network covers just the addresses that share its bits, whose prefixes begin with its own", () => {
  const random = seededRandom(5);
  const below = (end: number) => Math.floor(random() * end);
  for (let round = 0; round < 500; round++) {
    const bytes = Buffer.from(Array.from({ length: round % 2 ? 4 : 8 }, () => below(256)));
    const written = () => (round % 2 ? bytes.join(".") : `${bytes.toString("hex").replace(/..../g, "$&:")}:1`);
    const [bits, flipped] = [below(bytes.length * 8 + 1), below(bytes.length * 8)];
    const network = Network.parse(`${written()}/${bits}`);
    bytes[flipped >> 3] ^= 0x80 >> (flipped & 7);
    const address = Network.parse(written());
    expect(network.covers(address), `${network.text} ${address.text}`).toBe(flipped >= bits);
    if (flipped >= bits) expect(address.prefix.startsWith(network.prefix)).toBe(true);
    expect(Network.parse(network.text).text).toBe(network.text);
  }
});
