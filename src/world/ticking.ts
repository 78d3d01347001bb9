// Sends the game tick to the objects that asked for it, in the areas where there are players and no others.

import { type ActorId, areaOf, instanceKeyOf } from "../protocol/ids.ts";
import { ENGINE, inBackground, type MessageOf } from "../protocol/messages.ts";
import { isDue } from "../protocol/world.ts";
import { Queue } from "../runtime/queue.ts";
import type { Router } from "../runtime/router.ts";
import type { Scheduler } from "../runtime/scheduler.ts";
import type { Ticker } from "../runtime/ticker.ts";
import type { Place, Places } from "./places.ts";

/** Tasks that all begin before any has run outlive the young generation, and collecting them costs as much as they do. */
const AT_A_TIME = 32;

interface Subscriber {
  readonly place: Place;
  area: string;
  /** An object that is still waiting for one tick misses the next. */
  unsent: MessageOf<"tick"> | undefined;
}

export class Ticking {
  private readonly places: Places;
  private readonly router: Router;
  private readonly scheduler: Scheduler;
  private readonly ticker: Ticker;
  private readonly byArea = new Map<string, Set<Subscriber>>();
  private readonly filed = new Map<ActorId, Subscriber>();
  private readonly due = new Queue<Subscriber>();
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
    const place = this.places.held.get(id);
    if (place?.parent && this.places.held.contents(id).size > 0)
      for (const inner of this.places.held.everythingIn(id)) this.file(inner.id);
    if (this.byArea.size > 0 && this.places.online.size > 0) this.arm();
  }

  private file(id: ActorId): void {
    const place = this.places.held.get(id);
    const old = this.filed.get(id);
    const area = place?.card.rhythms.length ? this.areaAround(id) : undefined;
    if (old?.area === area) return;
    if (old) {
      const neighbours = this.byArea.get(old.area);
      if (neighbours?.delete(old) && neighbours.size === 0) this.byArea.delete(old.area);
      this.filed.delete(id);
    }
    if (!place || area === undefined) return;
    const subscriber = old ?? { place, area, unsent: undefined };
    subscriber.area = area;
    this.byArea.set(area, (this.byArea.get(area) ?? new Set<Subscriber>()).add(subscriber));
    this.filed.set(id, subscriber);
  }

  /** Each instance of a field set is an area to itself. */
  private areaAround(id: ActorId): string | undefined {
    const room = this.places.held.roomOf(id);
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
    const wasDone = this.due.length === 0;
    const rooms = new Set<ActorId>();
    for (const player of this.places.online) rooms.add(this.places.lastRoomOf(player) ?? "");
    for (const area of new Set([...rooms].map((room) => this.areaAround(room) ?? "nowhere"))) {
      const subscribers = this.byArea.get(area);
      if (!subscribers) continue;
      this.arm();
      for (const subscriber of subscribers) {
        if (subscriber.unsent || !subscriber.place.card.rhythms.some((rhythm) => isDue(rhythm, message.tick))) continue;
        subscriber.unsent = message;
        this.due.push(subscriber);
      }
    }
    if (wasDone && this.due.length > 0) this.sendSoon();
  }

  private sendSoon(): void {
    const runSlice = (): boolean => {
      for (let sent = 0; sent < AT_A_TIME; sent++) {
        const subscriber = this.due.shift();
        if (!subscriber?.unsent) break;
        const { place, unsent } = subscriber;
        subscriber.unsent = undefined;
        if (this.router.hosts(place.id)) this.router.send(ENGINE, place.id, unsent, inBackground());
      }
      if (this.due.length > 0) this.sendSoon();
      return false;
    };
    this.scheduler.submit({ runSlice }, inBackground());
  }
}
