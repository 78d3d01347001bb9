// The services that every actor on a node shares.

import type { Accounts } from "../accounts/accounts.ts";
import type { Admission, AdmissionSettings } from "../accounts/admission.ts";
import type { Requests } from "../outbound/requests.ts";
import type { ActorId, OwnerOf, Path } from "../protocol/ids.ts";
import type { Limits } from "../protocol/limits.ts";
import type { Moves } from "../protocol/renaming.ts";
import type { Value } from "../protocol/values.ts";
import type { Clock, Random } from "../runtime/clock.ts";
import type { Journal } from "../runtime/journal.ts";
import type { Pacer } from "../runtime/pacer.ts";
import type { Pauses } from "../runtime/pauses.ts";
import type { Quotas } from "../runtime/quotas.ts";
import type { Router } from "../runtime/router.ts";
import type { Scheduler } from "../runtime/scheduler.ts";
import type { Ticker } from "../runtime/ticker.ts";
import type { Timers } from "../runtime/timers.ts";
import type { Library } from "../scripts/library.ts";
import type { Catalogue } from "../text/catalogue.ts";
import type { Areas } from "./areas.ts";
import type { Blueprint } from "./blueprint.ts";
import type { Cells, Vacancies } from "./cells.ts";
import type { Doors } from "./doors.ts";
import type { ExitCache } from "./exit-cache.ts";
import type { Instances } from "./instances.ts";
import type { Ledger } from "./ledger.ts";
import type { Logins } from "./logins.ts";
import type { Mail } from "./mail.ts";
import type { Nodes } from "./nodes.ts";
import type { Parties } from "./parties.ts";
import type { Places } from "./places.ts";
import type { Reports } from "./reports.ts";
import type { ScriptIndex } from "./script-index.ts";
import type { Viewers } from "./viewers.ts";
import type { WorldScenario } from "./world-scenario.ts";

export interface WorldSettings extends AdmissionSettings {
  readonly name: string;
  readonly language: string;
  readonly start: Path;
  readonly moved: Moves;
  /** Besides those that are always public. */
  readonly public_fields: readonly string[];
  /** The player's fields that clients show, and that a prompt can name. */
  readonly status: readonly string[];
  readonly tick_ms: number;
  readonly input_on_tick: boolean;
  readonly scenario: Path | undefined;
  readonly scenario_seed: number | undefined;
  readonly lobby: boolean;
  readonly link_grace_seconds: number;
  readonly idle_sleep_seconds: number;
  readonly past_state_days: number;
  readonly ledger_days: number;
  readonly limits: Limits;
}

export interface World {
  readonly settings: WorldSettings;
  readonly limits: Limits;
  readonly clock: Clock;
  readonly random: Random;
  readonly scheduler: Scheduler;
  readonly pacer: Pacer;
  readonly pauses: Pauses;
  readonly router: Router;
  readonly journal: Journal;
  readonly quotas: Quotas;
  readonly timers: Timers;
  readonly ticker: Ticker;
  readonly accounts: Accounts;
  readonly admission: Admission;
  readonly areas: Areas;
  readonly ownerOf: OwnerOf;
  readonly library: Library;
  readonly text: Catalogue;
  readonly places: Places;
  readonly logins: Logins;
  readonly doors: Doors;
  readonly cells: Cells;
  readonly vacancies: Vacancies;
  readonly exitCache: ExitCache;
  readonly mail: Mail;
  readonly ledger: Ledger;
  readonly index: ScriptIndex;
  readonly parties: Parties;
  readonly instances: Instances;
  readonly scenario: WorldScenario;
  readonly reports: Reports;
  readonly nodes: Nodes;
  readonly viewers: Viewers;
  readonly requests: Requests;
  /** Attributes are never saved, yet outlast their object's sleep. */
  readonly attributes: Map<ActorId, Map<string, Value>>;
  /** Undefined if there is no such script, or it does not load. A cell has a blueprint of its own. */
  blueprint(path: Path | ActorId): Blueprint | undefined;
  /** Tries in the background the scripts of builders and areas that have become this node's, to charge for them. */
  weighScripts(): void;
}
