// Paging through one of std's boards, when it is nearly empty and when it is full.

import { type Benchmark, type Figure, percentile, range } from "./benchmark.ts";
import { ROOM } from "./folder.ts";
import type { Player } from "./player.ts";
import { Server } from "./server.ts";

const PAGES = 300;

const WORLD = {
  "/town/plugins/boards": 'inherit("/std/lib/features/boards")',
  "/start": `${ROOM}
    add_action("fill", nil, function(ob, count)
      local posts, key = collection("std_posts"), require("/std/lib/society/records").key
      for n = 1, tonumber(count) do
        posts:set(key("general", math.maxinteger - n), {number = n, by = ob, text = ("Eels. "):rep(50), time = 0})
      end
      tell(ob, "Filled.")
    end)`,
};

async function pageMs(reader: Player, posts: number): Promise<number> {
  await reader.ask(`fill ${posts}`, /Filled/);
  const times = [];
  for (const page of range(PAGES)) {
    const start = performance.now();
    await reader.ask(`board more ${20 + Math.floor(((posts - 20) * page) / PAGES)}`, /Older posts/);
    times.push(performance.now() - start);
  }
  return percentile(times, 50);
}

export const boards: Benchmark = {
  name: "boards",
  about: "a player pages through a board of 100 posts, and one of 10,000",
  async *run(): AsyncIterable<Figure> {
    const server = await Server.mummer(WORLD);
    const reader = await server.join("Bystander");
    await pageMs(reader, 100); // This warms the server up.
    const [few, many] = [await pageMs(reader, 100), await pageMs(reader, 10_000)];
    yield { label: "a page of 10,000 posts", value: many, unit: "ms" };
    yield { label: "against a page of 100", value: many / few, unit: "times", target: { most: 2 } };
    await server.stop();
  },
};
