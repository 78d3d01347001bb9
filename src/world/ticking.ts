// Sends the game tick to the objects that asked for it, in the areas where there are players and no others.

import { type ActorId, areaOf, instanceKeyOf } from "../protocol/ids.ts";
import { ENGINE, inBackground, type MessageOf } from "../protocol/messages.ts";
import { isDue } from "../protocol/world.ts";
import type { Router } from "../runtime/router.ts";
import type { Scheduler } from "../runtime/scheduler.ts";
import type { Ticker } from "../runtime/ticker.ts";
import type { Place, Places } from "./places.ts";

/** Tasks that all begin before any has run outlive the young generation, and collecting them costs as much as they do. */
const AT_A_TIME = 32;

export class Ticking {
  private readonly places: Places;
  private readonly router: Router;
  private readonly scheduler: Scheduler;
  private readonly ticker: Ticker;
  private readonly byArea = new Map<string, Set<Place>>();
  private readonly filed = new Map<ActorId, { readonly area: string; readonly place: Place }>();
  /** An object that is still waiting for one tick misses the next. */
  private readonly unsent = new Map<ActorId, MessageOf<"tick">>();
  private armed = false;

  constructor(places: Places, router: Router, scheduler: Scheduler, ticker: Ticker) {
    this.places = places;
    this.router = router;
    this.scheduler = scheduler;
    this.ticker = ticker;
  }

  /** Call it before the places are loaded. */
  follow(): void {
    this.places.watch((id) => this.changed(id));
  }

  private changed(id: ActorId): void {
    this.file(id);
    const place = this.places.get(id);
    if (place?.parent && this.places.contents(id).size > 0)
      for (const inner of this.places.everythingIn(id)) this.file(inner.id);
    if (this.byArea.size > 0 && this.places.online.size > 0) this.arm();
  }

  private file(id: ActorId): void {
    const place = this.places.get(id);
    const old = this.filed.get(id);
    const area = place?.card.rhythms.length ? this.areaAround(id) : undefined;
    if (old?.area === area) return;
    if (old) {
      const neighbours = this.byArea.get(old.area);
      if (neighbours?.delete(old.place) && neighbours.size === 0) this.byArea.delete(old.area);
      this.filed.delete(id);
    }
    if (!place || area === undefined) return;
    this.byArea.set(area, (this.byArea.get(area) ?? new Set<Place>()).add(place));
    this.filed.set(id, { area, place });
  }

  /** Each instance of a field set is an area to itself. */
  private areaAround(id: ActorId): string | undefined {
    const room = this.places.roomOf(id);
    return room && (instanceKeyOf(room) ?? areaOf(room));
  }

  private arm(): void {
    if (this.armed) return;
    this.armed = true;
    this.ticker.after(1, () => this.tick());
  }

  private tick(): void {
    this.armed = false;
    const message = { type: "tick", tick: this.ticker.count } as const;
    const wasDone = this.unsent.size === 0;
    const rooms = new Set<ActorId>();
    for (const player of this.places.online) rooms.add(this.places.get(player)?.parent ?? "");
    for (const area of new Set([...rooms].map((room) => this.areaAround(room) ?? "nowhere"))) {
      const places = this.byArea.get(area);
      if (!places) continue;
      this.arm();
      for (const { id, card } of places) {
        if (card.rhythms.some((rhythm) => isDue(rhythm, message.tick)) && !this.unsent.has(id))
          this.unsent.set(id, message);
      }
    }
    if (wasDone && this.unsent.size > 0) this.sendSoon(this.unsent.entries());
  }

  private sendSoon(unsent: Iterator<[ActorId, MessageOf<"tick">]>): void {
    const runSlice = (): boolean => {
      for (let sent = 0; sent < AT_A_TIME && this.unsent.size > 0; sent++) {
        const [id, message] = unsent.next().value;
        this.unsent.delete(id);
        if (this.router.hosts(id)) this.router.send(ENGINE, id, message, inBackground());
      }
      if (this.unsent.size > 0) this.sendSoon(unsent);
      return false;
    };
    this.scheduler.submit({ runSlice }, inBackground());
  }
}
