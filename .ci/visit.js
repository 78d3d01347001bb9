// Serves the current folder with the given `mummer`, signs up over telnet, and fetches every file of the browser client.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";

const server = spawn(process.argv[2], ["serve", "--telnet-port=0", "--http-port=0"], {
  stdio: ["ignore", "pipe", "inherit"],
});
process.on("exit", () => server.kill("SIGKILL"));
setTimeout(() => assert.fail("The server took too long."), 60_000).unref();

const banner = await readUntil(server.stdout, "\n\n");
const player = connect(Number(/telnet \S+ (\d+)/.exec(banner)[1]), "127.0.0.1");
player.write("create Ann open-sesame\r\n");
await readUntil(player, "Village green");
player.destroy();

const urls = new Set(/http:\S+/.exec(banner));
for (const url of urls) {
  const response = await fetch(url);
  assert.equal(response.status, 200, url);
  const links = (await response.text()).matchAll(/"((?:\.\/|\/?assets\/)[\w-]+\.(?:js|css|svg))"/g);
  for (const [, link] of links) urls.add(new URL(link, url).href);
}
for (const part of [/main\.js/, /style\.css/, /editor.*\.js/]) assert.match([...urls].join(" "), part);

server.kill("SIGTERM");
assert.deepEqual(await once(server, "exit"), [0, null]);
console.log(`Played, and fetched the browser client's ${urls.size} files, on Node ${process.version}.`);

async function readUntil(stream, expected) {
  let text = "";
  for await (const chunk of stream.iterator({ destroyOnReturn: false })) {
    text += chunk;
    if (text.includes(expected)) return text;
  }
  assert.fail(`It ended before ${JSON.stringify(expected)}:\n${text}`);
}
