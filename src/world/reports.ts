// Scripts' errors and printed lines: kept for their owner, logged, and shown to the owner if present.

import type { Logger } from "pino";
import type { Accounts } from "../accounts/accounts.ts";
import { hasRole } from "../protocol/accounts.ts";
import { type ActorId, accountOf, type Owner, overseerId, type Path, pathOf, WORLD } from "../protocol/ids.ts";
import { ENGINE, inBackground } from "../protocol/messages.ts";
import type { Report } from "../protocol/overseer-messages.ts";
import type { Clock } from "../runtime/clock.ts";
import type { Quotas } from "../runtime/quotas.ts";
import type { Router } from "../runtime/router.ts";
import type { Library } from "../scripts/library.ts";
import { asTyped, plain } from "../text/markup.ts";
import { shorten } from "../text/shorten.ts";
import type { Areas } from "./areas.ts";
import type { Nodes } from "./nodes.ts";
import type { Places } from "./places.ts";

interface ReportsOptions {
  readonly log: Logger;
  readonly clock: Clock;
  readonly quotas: Quotas;
  readonly router: Router;
  readonly places: Places;
  readonly accounts: Accounts;
  readonly areas: Areas;
  readonly nodes: Nodes;
  readonly library: Library;
}

type Trace = Pick<Report, "traceback" | "versions">;

const NO_TRACE: Trace = { traceback: [] };

/** Of each kind, so that printing cannot push the errors out. */
const KEPT_PER_OWNER = 100;
/** What a line costs the log besides its text. */
const LINE_BYTES = 100;
const FLOODED = "too much is being logged, so some of it is left out (limits.log_bytes_per_second)";

export class Reports {
  /** Since the start, kept or not. */
  errorCount = 0;
  private readonly options: ReportsOptions;
  /** In order of arrival, since a printed line and the error after it may have the same time. */
  private readonly kept = new Map<Owner, Report[]>();
  private readonly floodToldAt = new Map<Owner, number>();

  constructor(options: ReportsOptions) {
    this.options = options;
  }

  /** The latest of that kind, or of both, oldest first. */
  of(owner: Owner, kind?: Report["kind"]): readonly Report[] {
    return this.kept.get(owner)?.filter((report) => !kind || report.kind === kind) ?? [];
  }

  error(actor: ActorId, text: string, { traceback, versions }: Trace = NO_TRACE): void {
    this.errorCount++;
    this.add("error", actor, text, { traceback, versions: { ...this.liveVersions(actor, text), ...versions } });
  }

  print(actor: ActorId, text: string): void {
    this.add("print", actor, text, NO_TRACE);
  }

  /** Tells wizards of something that no object is to blame for. */
  notice(text: string): void {
    this.options.log.warn(text);
    const report: Report = { kind: "error", actor: ENGINE, time: this.options.clock.now(), text, traceback: [] };
    this.keep(WORLD, report);
    this.show(WORLD, report);
  }

  /** Tells a builder of a file in their home that does not load. `notice` has logged it. */
  noticeAtHome(path: Path, text: string): void {
    const owner = this.options.quotas.ownerOf(path);
    if (owner === WORLD) return;
    const report: Report = { kind: "error", actor: path, time: this.options.clock.now(), text, traceback: [] };
    this.keep(owner, report);
    this.show(owner, report);
  }

  /** For an error that no running code can speak for, such as one in a declaration. */
  private liveVersions(actor: ActorId, text: string): Record<Path, number> {
    const named = [pathOf(actor), ...text.split(":", 1)];
    const sources = named.flatMap((path) => this.options.library.source(path) ?? []);
    return Object.fromEntries(sources.map(({ path, version }) => [path, version]));
  }

  private add(kind: Report["kind"], actor: ActorId, whole: string, trace: Trace): void {
    const { traceback } = trace;
    const { clock, quotas } = this.options;
    const owner = this.options.quotas.ownerOf(actor);
    const text = asTyped(shorten(whole));
    const report = { kind, actor, time: clock.now(), text, ...trace };
    const allowed = quotas.spend(owner, "log_bytes_per_second", LINE_BYTES + text.length + traceback.join().length);
    // An error is kept even in a flood of printing, since it is often what ended the flood.
    if (allowed || kind === "error") this.keep(owner, report);
    if (allowed) this.publish(owner, report);
    else if (report.time - (this.floodToldAt.get(owner) ?? -Infinity) > 10_000) {
      this.floodToldAt.set(owner, report.time);
      const notice: Report = { kind: "error", actor, time: report.time, text: FLOODED, traceback: [] };
      this.keep(owner, notice);
      this.publish(owner, notice);
    }
  }

  keep(owner: Owner, report: Report): void {
    const reports = [...this.of(owner), report];
    const alike = reports.filter(({ kind }) => kind === report.kind);
    this.kept.set(owner, alike.length > KEPT_PER_OWNER ? reports.filter((other) => other !== alike[0]) : reports);
  }

  private publish(owner: Owner, report: Report): void {
    const { log } = this.options;
    const { kind, actor, text, traceback, versions } = report;
    if (kind === "error") log.warn({ actor, error: text, traceback, versions }, "script error");
    else log.info({ actor, text }, "script print");
    this.show(owner, report);
  }

  private show(owner: Owner, report: Report): void {
    const { places, router, nodes } = this.options;
    const { kind, actor, text } = report;
    for (const { id } of nodes.list()) {
      if (id !== nodes.id) router.send(ENGINE, overseerId(id), { type: "keep_report", report }, inBackground());
    }
    const line = kind === "error" ? `#r[error]#k ${plain(text)}` : `#d[${plain(actor)}]#k ${plain(text)}`;
    for (const player of places.online) {
      if (this.speaksFor(player, owner)) router.send(ENGINE, player, { type: "report", text: line }, inBackground());
    }
  }

  private speaksFor(player: ActorId, owner: Owner): boolean {
    if (owner !== WORLD) return (this.options.areas.get(owner)?.builders ?? [owner]).includes(accountOf(player));
    return hasRole(this.options.accounts.of(player)?.role ?? "player", "wizard");
  }
}
