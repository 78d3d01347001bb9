// How the debugger words a place in a script.

import type { FrameReport, StopReport } from "../../protocol/debugging.ts";
import { pathOf } from "../../protocol/ids.ts";
import { linesOf } from "../../scripts/lines.ts";
import { plain } from "../../text/markup.ts";
import type { World } from "../../world/world.ts";

const LONGEST_CODE = 200;

export function frameText({ library }: World, { path, version, line, label }: FrameReport): string {
  const age = library.source(path)?.version === version ? "" : ` (version ${version}, which is no longer live)`;
  return `${path}:${line} in ${label}${age}`;
}

/** The line's own text, on a line of its own, if that version is live. */
export function codeText({ library }: World, { path, version, line }: Omit<FrameReport, "label">): string {
  const source = library.source(path);
  const code = source?.version === version ? linesOf(source.text)[line - 1] : undefined;
  return code ? `\n${String(line).padStart(4)}  ${code.trim().slice(0, LONGEST_CODE)}` : "";
}

export function stopText(world: World, { actor, frames: [frame], remark }: StopReport): string {
  if (!frame) return "#eStopped.#n";
  const object = actor === pathOf(frame.path) ? "" : `, in ${actor}`;
  const heading = plain(`Stopped at ${frameText(world, frame)}${object}`);
  return `#e${heading}#n${plain(codeText(world, frame))}${remark ? `\n${plain(remark)}` : ""}`;
}
