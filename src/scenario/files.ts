// How a scenario sees the world's files.

import { isRoom, type Path } from "../protocol/ids.ts";

export interface Files {
  /** The text of a script or a JSON file. */
  read(path: Path): string | undefined;
  /** Every path under a folder, however deep. */
  under(folder: Path): Path[];
  /** Whether the world wrote it, and no builder. */
  isTrusted?(path: Path): boolean;
  /** Counts work, in characters of JSON. Gives false once there has been too much. */
  affords?(characters: number): boolean;
}

export interface MapPiece {
  readonly entry: Path;
  readonly rooms: readonly Path[];
}

/** A room, or a folder of rooms with an `entry`. */
export function pieceAt(files: Files, path: Path): MapPiece | undefined {
  if (isRoom(path) && files.read(path) !== undefined) return { entry: path, rooms: [path] };
  const rooms = files.under(path).filter(isRoom).sort();
  return rooms.includes(`${path}/entry`) ? { entry: `${path}/entry`, rooms } : undefined;
}

/** The names of the rooms, and folders of rooms, directly in a folder. */
export function entriesIn(files: Files, folder: Path): string[] {
  const names = files
    .under(folder)
    .filter(isRoom)
    .map((path) => path.slice(folder.length + 1).split("/", 1)[0] ?? "");
  return [...new Set(names)].sort();
}
