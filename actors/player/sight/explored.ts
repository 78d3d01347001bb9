// The rooms that a player has seen, which are kept with their account.

import { type ActorId, areaOf, instanceKeyOf, isCell, pathOf, WORLD } from "../../../src/protocol/ids.ts";
import { renamed } from "../../../src/protocol/renaming.ts";
import type { KnownRoom } from "../../../src/protocol/requests.ts";
import type { Exit } from "../../../src/protocol/world.ts";
import { stripMarkup } from "../../../src/text/markup.ts";
import type { Host } from "../host.ts";
import { Trail, trailOf } from "./trail.ts";

type Explorer = Pick<Host, "world" | "id">;

interface Sighting extends KnownRoom {
  /** The latest move of scripts when the room was seen. */
  readonly move?: number;
}

/** No builder's quota counts a visitor's map, so these bound what one login can add to it in builders' rooms. */
const MOST_BUILDERS_WRITES = 100;
const MOST_BUILDERS_EXITS = 12;
/** Past this many, a room that is seen again is just written again. */
const MOST_REMEMBERED = 200;

/** Each room is a record beside the player's own, so that a step costs the same however much has been explored. */
function keyOf(player: ActorId, room: ActorId): string {
  return `${player} saw ${room}`;
}

export class Explored {
  private readonly player: Explorer;
  /** What was last written of each room. */
  private readonly written = new Map<ActorId, string>();
  private buildersWrites = 0;
  private trail: Trail | undefined;

  constructor(player: Explorer) {
    this.player = player;
  }

  /** The rooms of a field set's instance do not outlast it, and are left out. */
  note(id: ActorId, title: string, all: readonly Exit[]): void {
    const exits = all.filter(({ hidden }) => !hidden).map(({ direction, to }) => ({ direction, to }));
    const summary = JSON.stringify([title, exits]);
    if (this.written.get(id) === summary || instanceKeyOf(id) !== undefined) return;
    const isBuilders = this.player.world.ownerOf(id) !== WORLD;
    if (isBuilders && !isCell(id) && ++this.buildersWrites > MOST_BUILDERS_WRITES) return;
    const room = { id, name: stripMarkup(title), exits: isBuilders ? exits.slice(0, MOST_BUILDERS_EXITS) : exits };
    if (isCell(id)) {
      this.trail ??= new Trail(this.player);
      this.trail.add(room);
      return;
    }
    if (this.written.size >= MOST_REMEMBERED) this.written.clear();
    this.written.set(id, summary);
    const { journal, library } = this.player.world;
    const move = library.moves.latest;
    journal.put("objects", keyOf(this.player.id, id), { ...room, ...(move > 0 && { move }) } satisfies Sighting);
  }
}

export async function exploredIn({ world, id }: Explorer, area: string): Promise<KnownRoom[]> {
  const { library, journal } = world;
  const { moves } = library;
  const seen: Sighting[] = [];
  for (const folder of [...moves.formerAreas(area), area])
    for (const [, room] of await journal.scan<Sighting>("objects", keyOf(id, `${folder}/`))) seen.push(room);
  const rooms = seen
    .sort((a, b) => (a.move ?? 0) - (b.move ?? 0))
    .map(({ move = 0, ...room }) => (move === moves.latest ? room : renamed(room, moves.since(move))))
    .filter((room) => library.source(room.id));
  const trail = await trailOf({ world, id });
  const cells = (moves.latest > 0 ? renamed(trail, moves.id) : trail).filter(
    (cell) => library.summary(pathOf(cell.id))?.virtual,
  );
  // A room may have been seen under two names, and the later sight counts.
  const byId = new Map([...rooms, ...cells].map((room) => [room.id, room]));
  return [...byId.values()].filter((room) => areaOf(room.id) === area);
}
