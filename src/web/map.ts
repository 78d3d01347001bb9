// Draws the explored rooms around the player.

import { type Atlas, type KnownRoom, type Spot, STEPS } from "./atlas.ts";
import { byId, shape } from "./dom.ts";

const REACH = 4;
const COLUMN = 104;
const ROW = 72;
const BOX = { width: 84, height: 42 };
const LABEL_LETTERS = 12;
const LABEL_LINE = 13;

export function drawMap(atlas: Atlas, here: KnownRoom, go: (direction: string) => void): void {
  const placed = atlas.around(here.id, REACH);
  const spots = [...placed.values()];
  const paths = spots.flatMap(({ x, y, room }) =>
    (room?.exits ?? []).flatMap(({ direction, to, closed }) => {
      const step = STEPS.get(direction);
      if (!step) return [];
      const target = placed.get(to);
      // An exit whose room is drawn elsewhere, or not at all, is only a stub.
      const length = target?.x === x + step[0] && target.y === y + step[1] ? 1 : 0.5;
      const d = `M${x * COLUMN} ${y * ROW}l${step[0] * COLUMN * length} ${step[1] * ROW * length}`;
      return [shape("path", { d, class: closed ? "closed" : "" })];
    }),
  );
  const boxes = spots.map((spot) => {
    const drawn = box(spot);
    const exit = here.exits.find(({ to }) => to === spot.id);
    if (spot.id === here.id) drawn.classList.add("here");
    else if (exit) {
      drawn.classList.add("near");
      drawn.addEventListener("click", () => go(exit.direction));
    }
    return drawn;
  });
  const [left, width] = span(
    spots.map(({ x }) => x),
    3,
    4,
  );
  const [top, height] = span(
    spots.map(({ y }) => y),
    3,
    7,
  );
  const map = byId<SVGSVGElement>("map");
  map.setAttribute("viewBox", `${left * COLUMN} ${top * ROW} ${width * COLUMN} ${height * ROW}`);
  map.replaceChildren(...paths, ...boxes);
  const ways = here.exits.map(({ direction, to }) => `${direction}: ${atlas.nameOf(to) ?? "unexplored"}`);
  map.ariaLabel = [`Map around ${here.name}`, ...ways].join(". ");
  byId("place").textContent = here.name;
}

/** The squares to show along one axis: all of them if they fit, or else a window that holds the player's. */
function span(squares: readonly number[], least: number, most: number): [start: number, size: number] {
  const low = Math.min(...squares) - 0.5;
  const high = Math.max(...squares) + 0.5;
  const size = Math.max(least, Math.min(most, high - low));
  if (high - low <= size) return [(low + high - size) / 2, size];
  return [Math.max(low, Math.min(high - size, -size / 2)), size];
}

function box({ x, y, room }: Spot): SVGElement {
  const group = shape("g", { transform: `translate(${x * COLUMN} ${y * ROW})`, class: room ? "seen" : "unseen" });
  if (!room) {
    group.append(shape("circle", { r: 13 }), shape("text", {}, "?"));
    return group;
  }
  const lines = labelLines(room.name);
  group.append(
    shape("title", {}, room.name),
    shape("rect", { ...BOX, x: -BOX.width / 2, y: -BOX.height / 2, rx: 7 }),
    ...lines.map((line, index) => shape("text", { y: (index - (lines.length - 1) / 2) * LABEL_LINE }, line)),
  );
  const leads = (way: string) => room.exits.some(({ direction }) => direction === way);
  if (leads("up")) group.append(shape("polygon", { points: "28,-17 40,-17 34,-27" }));
  if (leads("down")) group.append(shape("polygon", { points: "28,17 40,17 34,27" }));
  return group;
}

function labelLines(name: string): string[] {
  const [first = "", ...words] = name.replace(/^(the|an?) /i, "").split(/\s+/);
  let top = first;
  while (words.length > 0 && `${top} ${words[0]}`.length <= LABEL_LETTERS) top += ` ${words.shift()}`;
  return [top.replace(/^./, (letter) => letter.toUpperCase()), words.join(" ")]
    .filter(Boolean)
    .map((line) => ([...line].length > LABEL_LETTERS ? `${[...line].slice(0, LABEL_LETTERS - 1).join("")}…` : line));
}
