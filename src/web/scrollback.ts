// The story so far: a bounded log that follows its end unless the reader has scrolled back.

import { continues } from "./alignment.ts";
import { byId } from "./dom.ts";
import { drawEntry, type Entry } from "./entry.ts";
import { textOf } from "./runs.ts";

export type { Entry };

const MOST_ENTRIES = 1000;
const MOST_CHARACTERS = 500_000;
const NEAR_END_PX = 40;
const MOST_ROWS_JOINED = 50;

export class Scrollback {
  readonly entries: Entry[] = [];
  private readonly log = byId("log");
  private readonly latest = byId("latest");
  private characters = 0;
  /** The last entry, while the rest of the same output is being added. */
  private justAdded: Entry | undefined;
  private following = true;
  private lastTop = 0;
  private scrollIsDue = false;

  constructor() {
    this.log.addEventListener("scroll", () => this.noteScroll());
    this.latest.addEventListener("click", () => this.follow());
    new ResizeObserver(() => this.keepUp()).observe(this.log);
  }

  add(added: Entry): void {
    const both = this.justAdded && joined(this.justAdded, added);
    if (both) {
      this.characters -= textOf(this.entries.pop()?.runs ?? []).length;
      this.log.lastElementChild?.remove();
    }
    const entry = both ?? added;
    this.justAdded = entry;
    this.entries.push(entry);
    this.characters += textOf(entry.runs).length;
    this.log.append(drawEntry(entry));
    while (this.entries.length > MOST_ENTRIES || (this.characters > MOST_CHARACTERS && this.entries.length > 1)) {
      for (const oldest of this.entries.splice(0, 1)) this.characters -= textOf(oldest.runs).length;
      this.log.firstElementChild?.remove();
    }
    this.latest.hidden = this.following;
    this.keepUp();
  }

  /** What is added next is no part of a drawing that the story now ends with. */
  endOutput(): void {
    this.justAdded = undefined;
  }

  clear(): void {
    this.entries.length = this.characters = 0;
    this.justAdded = undefined;
    this.log.replaceChildren();
    this.follow();
  }

  follow(): void {
    this.following = this.latest.hidden = true;
    this.keepUp();
  }

  turnPage(direction: 1 | -1): void {
    this.log.scrollBy(0, direction * this.log.clientHeight * 0.85);
  }

  private noteScroll(): void {
    const { scrollTop, scrollHeight, clientHeight } = this.log;
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) this.following = this.latest.hidden = true;
    else if (scrollTop < this.lastTop && !this.scrollIsDue) this.following = false;
    this.lastTop = scrollTop;
  }

  /** Once a frame, so that a flood of text costs one layout. */
  private keepUp(): void {
    if (this.scrollIsDue || !this.following) return;
    this.scrollIsDue = true;
    requestAnimationFrame(() => {
      this.scrollIsDue = false;
      this.log.scrollTop = this.log.scrollHeight;
      this.lastTop = this.log.scrollTop;
    });
  }
}

/** Gives the two as one entry if they are rows of one drawing or table, which must be scaled and scrolled together. */
function joined(first: Entry, second: Entry): Entry | undefined {
  if (first.kind !== "told" || second.kind !== "told") return undefined;
  const before = textOf(first.runs).split("\n");
  const [next = ""] = textOf(second.runs).split("\n", 1);
  if (before.length >= MOST_ROWS_JOINED || !continues(before, next)) return undefined;
  return { kind: "told", runs: [...first.runs, { text: "\n" }, ...second.runs] };
}
