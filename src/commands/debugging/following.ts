// Keeps each breakpoint on its line when the script is saved again, and breakpoints and traces on what is moved.

import { stoppingLine } from "../../lua/line-table.ts";
import type { Breakpoint } from "../../protocol/debugging.ts";
import type { Path } from "../../protocol/ids.ts";
import { ENGINE, inBackground } from "../../protocol/messages.ts";
import { renamed } from "../../protocol/renaming.ts";
import { lineFollower } from "../../scripts/lines.ts";
import type { Source } from "../../scripts/source.ts";
import { compiled } from "../../sdk/chunks.ts";
import type { World } from "../../world/world.ts";

/** Every node remembers the versions, since a person may come to any of them. Only theirs moves the breakpoints. */
export function keepBreakpointsInPlace(world: World): void {
  const { library, logins, router } = world;
  let known = new Map<Path, Source | undefined>();
  const remember = (): void => {
    const paths = [...logins.debuggers.values()].flatMap(({ breakpoints }) => breakpoints.map(({ path }) => path));
    known = new Map(paths.map((path) => [path, library.source(path)]));
  };
  remember();
  logins.onWatching = remember;
  let lastMove = library.moves.latest;
  library.onChange((_, edited) => {
    const rename = library.moves.since(lastMove);
    lastMove = library.moves.latest;
    const before = new Map([...known].map(([path, source]) => [rename(path), source]));
    const moves = new Map(
      edited.filter((path) => before.has(path)).map((path) => [path, moveFor(world, path, before.get(path))]),
    );
    for (const [player, old] of [...logins.debuggers]) {
      if (!router.hosts(player)) continue;
      const watches = renamed(old, rename);
      if (watches === old && !watches.breakpoints.some(({ path }) => moves.has(path))) continue;
      const moved = watches.breakpoints.flatMap((each) => moves.get(each.path)?.(each) ?? each);
      const breakpoints = [...new Map(moved.map((each) => [`${each.path}:${each.line}`, each])).values()];
      const lost = watches.breakpoints.length - moved.length;
      logins.watch(player, { ...watches, breakpoints });
      router.send(ENGINE, player, { type: "debug_moved", lost }, inBackground());
    }
    remember();
  });
}

/** A breakpoint is lost if the script has gone, or no function stands there now. */
function moveFor(world: World, path: Path, before: Source | undefined): (breakpoint: Breakpoint) => Breakpoint[] {
  const after = world.library.source(path);
  if (!before || !after) return () => [];
  const follow = lineFollower(before.text, after.text);
  return (breakpoint) => {
    const line = stoppingLine(compiled(world, after), follow(breakpoint.line).line);
    return line === undefined ? [] : [{ ...breakpoint, line }];
  };
}
