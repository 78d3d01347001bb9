// Every limit that an operator can set under [limits]. The settings schema and the manual's table follow this one.

interface Limit {
  readonly default: number;
  readonly help: string;
  /** Whether 0 turns it off. */
  readonly optional?: true;
}

const KIB = 1024;
const MIB = 1024 * KIB;

export const LIMITS = {
  commands_per_second: {
    default: 20,
    optional: true,
    help: "Sustained commands from one connection. A burst is queued; editor input is exempt.",
  },
  connections_per_address: { default: 20, optional: true, help: "Open connections from one address." },
  logins_per_minute: { default: 10, optional: true, help: "Login and sign-up attempts from one address." },
  logged_failures: { default: 1000, help: "Failed logins that one node adds to the log of logins in an hour." },
  address_bans: { default: 1000, help: "Banned addresses and networks." },
  invitations: { default: 1000, help: "Invitations that are open at once." },
  connections: { default: 10_000, help: "Open connections in all." },
  login_seconds: { default: 120, help: "Time from connecting to being logged in." },
  line_bytes: { default: 8 * KIB, help: "One line of input." },
  answer_bytes: { default: 16 * KIB, help: "One answer to `askLines`." },
  frame_bytes: { default: 512 * KIB, help: "One WebSocket message." },
  queued_lines: {
    default: 200,
    help: "Lines waiting to run. Past it the server stops reading that connection until they have.",
  },
  backlog_bytes: { default: MIB, help: "Output waiting for a client that is not reading." },
  ledger_entries_per_day: {
    default: 20_000,
    help: "[Ledger](ledger.md) entries of one builder's things or one player's gifts. Gold made or destroyed is always entered.",
  },

  slice_ms: { default: 2, help: "How long a script runs before others get a go." },
  turn_ms: { default: 2000, help: "CPU time of one turn: a task's run from one wait to the next." },
  unyielding_ms: { default: 40, help: "CPU time where Lua cannot be paused, such as a top level or `short()`." },
  call_seconds: { default: 10, help: "How long a call waits for its reply." },
  scenario_task_seconds: { default: 30, help: "How long one of a scenario's tasks may take." },
  chain_depth: { default: 48, help: "Tasks set off one by another, through hooks, `call`, `send` and `spawn`." },
  chain_tasks: {
    default: 1000,
    help: "Tasks from one origin that lie more than eight deep in such a chain. See [chains](sandbox.md#chains-and-loops).",
  },
  script_bytes: { default: 64 * KIB, help: "One script's source. A catalogue in `text` may be eight times as long." },
  string_bytes: { default: MIB, help: "One Lua string." },
  value_bytes: { default: 64 * KIB, help: "The values in one SDK call, message or field." },
  state_bytes: { default: 256 * KIB, help: "One object's `state`; also its fields, cache and attributes together." },
  past_state_bytes: { default: 512 * KIB, help: "The past values of one object's `state`. The oldest give way." },
  page_rows: { default: 100, help: "Rows that one `top` or `list` of a collection may ask for." },
  page_bytes: { default: 256 * KIB, help: "The keys and values that one `top` or `list` of a collection gives." },
  memory_bytes: { default: 16 * MIB, help: "One object's Lua memory." },
  tasks: { default: 2000, help: "Tasks of one object, running or waiting. A `finally` counts as one." },
  timers: { default: 1000, help: "Timers of one object." },
  contents: { default: 5000, help: "NPCs and items directly inside one room, container or inventory." },
  route_rooms: { default: 100_000, help: "Rooms that one `route` may be asked to search." },
  page_handles: { default: 1000, help: "Handles in one page of `find_all` or `all_players`." },
  swap_items: { default: 200, help: "Items that one side lists in a `swap`." },
  mailbox: { default: 1000, help: "Unfinished messages from one object to another." },
  turn_actions: { default: 2000, help: "Acts in one turn: `tell`, `send`, `spawn`, `destroy` and the like." },
  turn_output_bytes: { default: MIB, help: "Text and values sent in one turn." },
  output_bytes_per_second: { default: MIB, help: "Text from one object; ten seconds' worth may come at once." },
  log_bytes_per_second: {
    default: 16 * KIB,
    help: "`print` output and error reports of one owner; ten seconds' worth may come at once.",
  },
  breakpoints: { default: 20, help: "Breakpoints of one person; also the objects that they `trace`." },
  stop_seconds: { default: 300, help: "How long the debugger keeps a task at one stop." },

  http_seconds: { default: 5, help: "One `http_request`, from sending it to the end of its reply." },
  http_reply_bytes: { default: 64 * KIB, help: "The body of a reply to `http_request`, once decompressed." },
  http_requests: { default: 20, help: "Calls of `http_request` that are under way at once." },
  http_requests_per_second: { default: 5, help: "Calls of `http_request`; ten seconds' worth may come at once." },
  web_route_seconds: { default: 10, help: "From a request for a `web_route` to its answer." },
  web_body_bytes: { default: 32 * KIB, help: "The body of a request for a `web_route`." },
  web_requests: { default: 100, help: "Requests that web routes are answering at once." },
  web_requests_per_second: { default: 100, help: "Requests for web routes; ten seconds' worth may come at once." },
  web_requests_per_address: { default: 5, optional: true, help: "The same, each second, from one address." },

  builder_memory_bytes: {
    default: 64 * MIB,
    help: "Lua memory of all one builder's objects, with the code that they run. Small ones may pass it by half.",
  },
  builder_code_bytes: {
    default: 32 * MIB,
    help: "Memory for all one builder's live scripts: their text, compiled code and declarations.",
  },
  builder_stored_bytes: {
    default: 16 * MIB,
    help: "Saved data of all one builder's objects, with their names, exits and timers, what they keep on players, and collections.",
  },
  builder_past_state_bytes: {
    default: 32 * KIB,
    help: "The past values of the `state` of each of a builder's objects.",
  },
  builder_script_bytes: {
    default: 32 * MIB,
    help: "All versions of one builder's scripts, each counted 1 KiB larger.",
  },
  builder_objects: { default: 1000, help: "Objects of one builder." },
  builder_carried: { default: 36, help: "Things of one builder that another player carries, in containers too." },
  builder_tasks: {
    default: 5000,
    help: "Tasks of all one builder's objects, and those that they set off in the world's.",
  },
  builder_turns: {
    default: 100_000,
    help: "Turns of one builder's tasks in a row, after which they all rest for 0.1 s.",
  },
  builder_moves: { default: 100, help: "Times that a builder may `mv` one script." },
  builder_moves_per_second: { default: 1, help: "Uses of `mv` by one builder; ten seconds' worth may come at once." },
  builder_timers: { default: 2000, help: "Timers of all one builder's objects." },
  builder_output_bytes_per_second: {
    default: 64 * KIB,
    help: "Text from one builder's objects, counted per listener; ten seconds' worth may come at once.",
  },
  world_memory_bytes: { default: 1024 * MIB, help: "Lua memory of all objects outside `/home` and granted areas." },
  world_objects: { default: 1_000_000, help: "Objects outside `/home` and granted areas." },
  world_tasks: { default: 100_000, help: "Tasks of all objects outside `/home` and granted areas." },
  world_timers: { default: 1_000_000, help: "Timers of all objects outside `/home` and granted areas." },
  world_share: { default: 4, help: "The world's share of CPU for long work, where each builder has 1." },
} as const satisfies Record<string, Limit>;

export type LimitName = keyof typeof LIMITS;

export type Limits = Readonly<Record<LimitName, number>>;

export const DEFAULT_LIMITS: Limits = Object.fromEntries(
  Object.entries(LIMITS).map(([name, limit]) => [name, limit.default]),
) as Record<LimitName, number>;
