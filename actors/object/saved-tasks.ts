// The record of what an actor has under way. It is good only with an object's record that has the same seal.

import type { ChunkVersion } from "../../src/lua/api.ts";
import type { ActorId } from "../../src/protocol/ids.ts";
import type { SavedPlayer } from "../../src/protocol/saved-player.ts";
import type { Journal } from "../../src/runtime/journal.ts";
import type { Library } from "../../src/scripts/library.ts";
import type { Source } from "../../src/scripts/source.ts";
import type { World } from "../../src/world/world.ts";
import type { Piece } from "../script/script-log.ts";
import { StoredPieces } from "./stored-pieces.ts";

/** Raise it when what is saved of a task, a program or a player changes. */
export const TASKS_FORMAT = 2;

export interface SavedScript {
  /** In place of a log, in a record of format 1. */
  readonly image?: Omit<Piece, "whole">;
  /** The stamps of the code that the object had last loaded. */
  readonly stamp: number;
  readonly libraryStamp: number;
  /** The VM has no tasks, and was saved for its variables as it crossed to another node. */
  readonly isIdle?: boolean;
}

export interface SavedTasks {
  readonly format: number;
  /** A random token that the object's record holds too. */
  readonly seal: string;
  readonly script: SavedScript | null;
  /** The name of its StoredPieces. The world's are kept when the last task ends, so that the next has little to add. */
  readonly log?: string | undefined;
  readonly player: SavedPlayer | null;
  /** The latest move of scripts that `player` takes account of. */
  readonly move?: number | undefined;
  /** Why the tasks that were waiting could not be saved. */
  readonly lost?: string | undefined;
  /** Set once the object has been destroyed, and only finishes its tasks. */
  readonly gone?: { readonly room: ActorId | undefined } | undefined;
  /** How often its tasks have been resumed without coming to rest. */
  readonly tries?: number;
}

export function isReadable({ format }: SavedTasks): boolean {
  return format >= 1 && format <= TASKS_FORMAT;
}

export interface Resumption {
  head: SavedTasks;
  readonly pieces: readonly Piece[];
  /** Where they lie, to be added to or deleted. */
  readonly stored: StoredPieces;
  /** The scripts that the pieces name, where they can still be had. */
  readonly sources: readonly Source[];
  /** The latest move of scripts when `head` was saved, and when the pieces were. */
  readonly move: number;
  readonly piecesMove: number;
}

/** Old versions of scripts, kept while any object runs them, so that clones share old code as they do new. */
const oldSources = new WeakMap<Library, Map<string, WeakRef<Source>>>();

async function sourceOf(library: Library, chunk: ChunkVersion, move: number): Promise<Source[]> {
  const { path, shift } = library.moves.trace(chunk.name, move);
  const version = chunk.version + shift;
  const live = library.source(path);
  if (live?.version === version) return [live];
  const text = await library.version(path, version);
  if (text === undefined) return [];
  const known = oldSources.get(library) ?? new Map<string, WeakRef<Source>>();
  for (const [key, source] of known) if (!source.deref()) known.delete(key);
  const key = `${path}@${version}@${library.moves.latest}`;
  const source = known.get(key)?.deref() ?? { path, version, text };
  oldSources.set(library, known.set(key, new WeakRef(source)));
  return [source];
}

async function readPieces(
  journal: Journal,
  { script, log }: SavedTasks,
): Promise<Pick<Resumption, "stored" | "pieces">> {
  if (log) return StoredPieces.read(journal, log);
  return { stored: new StoredPieces(journal), pieces: script?.image ? [{ ...script.image, whole: true }] : [] };
}

export async function readSavedTasks(
  { journal, library }: World,
  id: ActorId,
  move: number,
): Promise<Resumption | undefined> {
  const saved = await journal.get<SavedTasks>("tasks", id);
  if (!saved) return undefined;
  const { stored, pieces } = await readPieces(journal, saved);
  const piecesMove = pieces[0]?.move ?? move;
  const chunks = isReadable(saved) && saved.script ? pieces.flatMap((piece) => piece.chunks) : [];
  const sources = (await Promise.all(chunks.map((chunk) => sourceOf(library, chunk, piecesMove)))).flat();
  return { head: saved, stored, pieces, sources, move: saved.move ?? move, piecesMove };
}

/** Gives the actors to wake so that their tasks go on. */
export async function actorsWithSavedTasks(
  { journal, places }: World,
  among: (id: ActorId) => boolean,
): Promise<ActorId[]> {
  await journal.saved();
  const ids = (await journal.scanEncoded("tasks", "")).map(([id]) => id);
  places.prefetch(ids);
  return ids.filter(among);
}
