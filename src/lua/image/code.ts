// How an image names compiled code, and finds it again.

import { createHash } from "node:crypto";
import type { Chunk, ChunkVersion } from "../api.ts";
import { Compiled, recompile } from "../compile.ts";
import { type Origin, type Proto, protosOf } from "../fengari.ts";
import { fixturesOf } from "../fixtures.ts";
import type { Sandbox } from "../sandbox.ts";

/** Source is left out for scripts and builtins, which are found again and checked by digest. */
export interface SavedCode {
  readonly name: string;
  readonly kind: Origin["kind"];
  readonly version: number | undefined;
  readonly source: Uint8Array | undefined;
  readonly digest: string;
}

export type ChunkFinder = (wanted: ChunkVersion) => Chunk | undefined;

interface Outline {
  readonly digest: string;
  /** The chunk's functions, each before those inside it. */
  readonly protos: readonly Proto[];
  readonly places: ReadonlyMap<Proto, number>;
}

const outlines = new WeakMap<Origin, Outline>();

export function digestOf(data: Uint8Array): string {
  return createHash("sha256").update(data).digest("base64url").slice(0, 16);
}

function outlineOf(origin: Origin): Outline {
  let outline = outlines.get(origin);
  if (!outline) {
    const protos = protosOf(origin.main);
    outline = { digest: digestOf(origin.source), protos, places: new Map(protos.map((proto, i) => [proto, i])) };
    outlines.set(origin, outline);
  }
  return outline;
}

export function placeOf(proto: Proto): number {
  return outlineOf(proto.origin).places.get(proto) ?? 0;
}

/** `script` is what it is called now, if it is a script that can be found again. */
export function savedCode(origin: Origin, script: ChunkVersion | undefined): SavedCode {
  const { name, kind, source } = origin;
  const isKnown = kind === "builtin" || script !== undefined;
  const { digest } = outlineOf(origin);
  return { name: script?.name ?? name, kind, version: script?.version, source: isKnown ? undefined : source, digest };
}

/** Gives the chunk's functions, by their places. */
export function findCode(sandbox: Sandbox, code: SavedCode, chunkFor: ChunkFinder): readonly Proto[] {
  const { name, kind, version, source, digest } = code;
  let chunk: unknown;
  if (source) chunk = recompile(name, source, kind);
  else if (version === undefined) chunk = fixturesOf(sandbox.library).byName.get(`chunk of ${name}`);
  else chunk = chunkFor({ name, version });
  if (!(chunk instanceof Compiled && outlineOf(chunk.proto.origin).digest === digest))
    throw new Error(`the code of ${name} that it was running is gone`);
  if (kind === "script") sandbox.host.useCode?.(chunk);
  return outlineOf(chunk.proto.origin).protos;
}
