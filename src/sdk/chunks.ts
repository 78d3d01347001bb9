// Compiles each version of a script once, for all the VMs that run it.

import type { Chunk, ChunkVersion, Code } from "../lua/api.ts";
import { compile, type Preparsed } from "../lua/compile.ts";
import { parseElsewhere } from "../lua/parser-thread.ts";
import { offTheClock } from "../lua/run.ts";
import { scriptKind, WORLD } from "../protocol/ids.ts";
import type { Limits } from "../protocol/limits.ts";
import { whilePaused } from "../scripts/pacer.ts";
import type { Source } from "../scripts/source.ts";
import type { World } from "../world/world.ts";

/** The densest text of this length takes about 8 ms to parse. */
const LONG_SOURCE = 8 * 1024;

const chunks = new WeakMap<Source, Pick<WeakRef<Code>, "deref">>();
/** A version that is no longer live is known by its Source, which so must last as long as its code is in use. */
const sources = new WeakMap<Code, Source>();

/** The latest move of scripts when each chunk was compiled, after which its name may be out of date. */
const compiledAfter = new WeakMap<Chunk, number>();

/** What `parseAhead` has made, until it is used. A syntax error stays. */
const parsedAhead = new WeakMap<Source, Preparsed>();

/** Parses a long script on another thread, so that `compiled` has little left to do. */
export function parseAhead(source: Source, { script_bytes }: Limits): Promise<void> | undefined {
  const { path, text } = source;
  if (text.length < LONG_SOURCE || text.length > script_bytes || scriptKind(path) === "data") return undefined;
  if (compiledAlready(source) || parsedAhead.has(source)) return undefined;
  const keep = (parsed: Preparsed): void => void (compiledAlready(source) ?? parsedAhead.set(source, parsed));
  return whilePaused(parseElsewhere(path, text).then(keep));
}

/**
 * A builder's code stays in memory only while something holds it, and whatever holds it pays for it. The world's is
 * compiled once, so that time is not held against whichever script happens to need it first after a start.
 */
export function compiled(world: World, source: Source): Code {
  const known = compiledAlready(source);
  if (known) return known;
  const isWorlds = world.ownerOf(source.path) === WORLD;
  const build = (): Code => compile(source.path, source.text, world.limits, source.version, parsedAhead.get(source));
  const chunk = isWorlds ? offTheClock(build) : build();
  parsedAhead.delete(source);
  chunks.set(source, isWorlds ? strongRef(chunk) : new WeakRef(chunk));
  sources.set(chunk, source);
  compiledAfter.set(chunk, world.library.moves.latest);
  return chunk;
}

/** Made here, since a closure in `compiled` would keep the whole world for as long as the code. */
function strongRef(chunk: Code): Pick<WeakRef<Code>, "deref"> {
  return { deref: () => chunk };
}

/** The path and version under which a chunk's source is kept now. */
export function currentName({ library }: World, chunk: Chunk, { name, version }: ChunkVersion): ChunkVersion {
  const { path, shift } = library.moves.trace(name, compiledAfter.get(chunk) ?? library.moves.latest);
  return { name: path, version: version + shift };
}

export function compiledAlready(source: Source): Code | undefined {
  return chunks.get(source)?.deref();
}

/** Whether it is one of the world's scripts, and not a builder's script or something typed. */
export function isWorldCode(world: World, { name }: Code): boolean {
  return name.startsWith("/") && world.ownerOf(name) === WORLD;
}
