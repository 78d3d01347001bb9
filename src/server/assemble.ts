// Makes the services that a world's actors share, and reads what they keep in memory.

import type { Logger } from "pino";
import { VacantCells } from "../../actors/room/vacant-cells.ts";
import { loadActor } from "../../actors/wake.ts";
import { Accounts } from "../accounts/accounts.ts";
import { Admission } from "../accounts/admission.ts";
import type { ClusterNode } from "../cluster/node.ts";
import type { Metrics } from "../metrics/metrics.ts";
import type { Exchange } from "../outbound/exchange.ts";
import { Requests } from "../outbound/requests.ts";
import { isCell, type Path } from "../protocol/ids.ts";
import type { Store } from "../protocol/store.ts";
import type { Clock, Random } from "../runtime/clock.ts";
import { Journal } from "../runtime/journal.ts";
import { Pacer } from "../runtime/pacer.ts";
import { Pauses } from "../runtime/pauses.ts";
import { Quotas } from "../runtime/quotas.ts";
import { Router } from "../runtime/router.ts";
import { Scheduler } from "../runtime/scheduler.ts";
import { Ticker } from "../runtime/ticker.ts";
import { Timers } from "../runtime/timers.ts";
import { Library } from "../scripts/library.ts";
import type { Inspect } from "../scripts/source.ts";
import { Blueprints } from "../sdk/blueprints.ts";
import { CellTrials } from "../sdk/cell-trials.ts";
import { Areas } from "../world/areas.ts";
import { denyOpening, denyReading } from "../world/authority.ts";
import type { Blueprint } from "../world/blueprint.ts";
import { chargeForCards } from "../world/card-charges.ts";
import { Doors } from "../world/doors.ts";
import { ExitCache } from "../world/exit-cache.ts";
import { followOwners } from "../world/granting.ts";
import { Instances } from "../world/instances.ts";
import { Ledger } from "../world/ledger.ts";
import { Logins } from "../world/logins.ts";
import { Mail } from "../world/mail.ts";
import { loneNode } from "../world/nodes.ts";
import { Parties } from "../world/parties.ts";
import { followCatalogue } from "../world/phrases.ts";
import { Places } from "../world/places.ts";
import { Reports } from "../world/reports.ts";
import { ScenarioRunner } from "../world/scenario-runner.ts";
import { ScriptIndex } from "../world/script-index.ts";
import { exists } from "../world/things.ts";
import { Ticking } from "../world/ticking.ts";
import { Viewers } from "../world/viewers.ts";
import type { World } from "../world/world.ts";
import { Outages } from "./outages.ts";
import type { Settings } from "./settings.ts";

export interface Parts {
  readonly settings: Settings;
  /** The engine closes it when it stops. */
  readonly store: Store;
  /** Given in a cluster, and `store` is then this node's. */
  readonly node?: ClusterNode;
  readonly clock: Clock;
  readonly random: Random;
  readonly log: Logger;
  readonly metrics?: Metrics;
  /** Only a server gives it, so that no check or transcript can send a request. */
  readonly exchange?: Exchange;
  /** For transcripts and tests: work runs in the same order every time. */
  readonly steady?: boolean;
  /** For tests, which need not hash slowly. */
  readonly passwordCost?: number;
}

/** No object wakes until the node adopts it. */
export async function assemble(
  parts: Parts,
  notice: (key: string) => void,
): Promise<{ world: World; outages: Outages }> {
  const { settings, store, node, clock, random, log, metrics, passwordCost } = parts;
  const { limits } = settings;
  const onFault = (error: unknown): void => log.error({ err: error }, "engine fault");
  const scheduler = new Scheduler(limits, onFault, parts.steady);
  const pauses = new Pauses(scheduler);
  const pause = (): (() => void) => {
    const ends = [pauses.begin(), router.calls.holdDeadlines()];
    return () => ends.map((end) => end());
  };
  const outages = new Outages(pause, log, notice);
  const journal: Journal = new Journal({
    store,
    sequencer: node?.commits,
    clock,
    // On steady time it would make commits fall differently from run to run.
    isHalfway: parts.steady ? undefined : () => router.work.hasUnsaved && (!scheduler.idle || journal.isReading),
    onAttempt: metrics?.timeCommit,
    onFailure: (error) => outages.set("store", true, error),
    onRecovery: () => outages.set("store", false),
  });
  const nodes = node?.placement ?? loneNode(settings.node_name);
  // A commit may hold an area and what is in it, so the areas are the first to hear of each.
  const areas = await Areas.open(journal);
  const { ownerOf } = areas;
  const router: Router = new Router({
    ownerOf,
    routes: node?.post,
    scheduler,
    clock,
    limits,
    onFault,
    journal,
    node: nodes.id,
    moves: () => library.moves,
    load: (id, isRecovering) => loadActor(world, id, isRecovering),
    forward: (id) => library.moves.id(id),
    isHidden: (id, from) => denyOpening(world, ownerOf(from), id) !== undefined,
  });
  const quotas = new Quotas(limits, clock, ownerOf);
  const ticker = new Ticker(metrics?.tickClock(clock) ?? clock, settings.tick_ms);

  // Another node's commit reaches these in the order in which they are made, and each may read those before it.
  const accounts = await Accounts.open(journal, { cost: passwordCost, text: () => world.text });
  const zones = node?.divide(journal, quotas);
  const places = zones?.places ?? new Places(journal, quotas);
  const timers = new Timers({ journal, clock, router, quotas, far: zones?.timers });
  const instances = new Instances(journal, places, router, quotas);
  chargeForCards(places, quotas);
  const ledger = new Ledger({ journal, places, clock, limits, isOn: settings.ledger_days > 0, shared: zones?.ledger });
  const logins = new Logins(journal, places);
  const viewers = new Viewers(places, (player) => world.parties.of(player));
  const scenario = new ScenarioRunner(journal, () => world);
  const blueprints = new Blueprints(limits, ownerOf, () => world);
  const inspect: Inspect = (path, read) => blueprints.inspect(path, read);
  const library: Library = await Library.open({
    journal,
    clock,
    limits,
    inspect,
    prepare: (source) => blueprints.prepare(source),
    ownerOf,
    budget: blueprints,
    moved: settings.moved,
  });
  const cells = new CellTrials(() => world);
  const blueprint = (path: Path): Blueprint | undefined => (isCell(path) ? cells.blueprint(path) : blueprints.of(path));
  const world: World = {
    settings: {
      ...settings,
      get start(): Path {
        return library.moves.path(settings.start);
      },
    },
    ...{ limits, clock, random, scheduler, pauses, router, journal, quotas, timers, ticker, nodes },
    ...{ accounts, areas, ownerOf, library, blueprint, places, logins, instances, scenario },
    index: new ScriptIndex(
      library,
      blueprint,
      ownerOf,
      (builder, path) => denyReading(world, builder, path) === undefined,
    ),
    pacer: new Pacer(limits, clock, scheduler),
    doors: new Doors(journal, timers, clock, quotas, (room) => viewers.noteRoom(room, "room")),
    cells,
    ledger,
    vacancies: new VacantCells(places, () => world),
    exitCache: new ExitCache(library),
    mail: new Mail(journal, router, ledger, (id) => exists(world, id)),
    parties: new Parties(journal, (player) => viewers.notePlayer(player, "party")),
    viewers,
    admission: new Admission({ journal, clock, accounts, settings }),
    text: followCatalogue(settings.language, library, (message) => world.reports.notice(message)),
    reports: new Reports({ log, clock, quotas, router, places, accounts, areas, nodes, library }),
    requests: new Requests({ settings, clock, journal, exchange: parts.exchange }),
    attributes: new Map(),
    weighScripts: () => blueprints.weighOwn(),
  };

  new Ticking(places, router, scheduler, ticker).follow();
  timers.mute();
  await Promise.all(
    [places, world.doors, instances, timers, world.mail, ledger, world.parties, scenario].map((part) => part.load()),
  );
  await logins.load();
  await world.admission.load();
  blueprints.follow();
  followOwners(world, (paths) => blueprints.forget(paths));
  return { world, outages };
}
