// Requests to other servers, the secrets that they carry, and the routes that this one answers.

import { outsideTable, outsideText } from "../../outbound/outside-text.ts";
import { type Outgoing, type Spelling, STOPPED } from "../../outbound/requests.ts";
import { Refusal } from "../../protocol/errors.ts";
import { isHandle, isTable, numberOf, tableOf, type Value } from "../../protocol/values.ts";
import { asTyped } from "../../text/stand-ins.ts";
import { demand, denyWeb } from "../../world/authority.ts";
import type { World } from "../../world/world.ts";
import { define, type SdkFunction } from "../define.ts";
import { textOf, toJson } from "../json.ts";
import * as p from "../params.ts";
import type { Results } from "../scope.ts";
import { rulesOf } from "./plugins.ts";

/** A secret is a handle to nothing: it can be kept and passed on, but no text or JSON can forge one. */
const SECRET = "secret:";
const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"];
const HEADER_NAME = /^[\w!$%&'*+.^`|~-]+$/;
const SET_BY_SERVER = /^(host|connection|content-length|expect|keep-alive|te|trailer|transfer-encoding|upgrade)$/;

const requestOptions = p.options({
  url: { ...p.anything, type: "string|Handle" },
  method: p.string,
  headers: p.record,
  body: { ...p.anything, type: "string|table" },
});

const request: p.Param<Outgoing> = {
  type: requestOptions.type.replace("url?", "url"),
  read(call: p.SdkCall, index: number, label: string): Outgoing {
    // Builders are told that they are denied, whatever else is wrong.
    demand(denyWeb(call.context.world.ownerOf(call.context.id)));
    const { url = null, method: named, headers: given = [], body } = requestOptions.read(call, index, label);
    const method = named?.toUpperCase() ?? (body === undefined ? "GET" : "POST");
    if (!METHODS.includes(method)) throw p.wrong("method", `one of ${METHODS.join(", ")}`, p.kindOf(method));
    if (body !== undefined && (method === "GET" || method === "HEAD")) throw new Refusal(`a ${method} has no body`);
    const headers = new Map(given.map(([name, value]) => headerOf(name, value)));
    if (isTable(body) && !headers.has("content-type")) headers.set("content-type", "application/json");
    return { url: spellingOf(url, "url"), method, headers, body: body === undefined ? body : bodyOf(body) };
  },
};

function spellingOf(value: Value, name: string): Spelling {
  if (isHandle(value) && value.handle.startsWith(SECRET)) return { secret: value.handle.slice(SECRET.length) };
  if (typeof value !== "string") throw p.wrong(name, "a string, or a secret that is set", p.kindOf(value));
  return asTyped(value);
}

function headerOf(written: string, value: Value): [string, Spelling] {
  const name = written.toLowerCase();
  if (!HEADER_NAME.test(name)) throw new Refusal(`${p.kindOf(written)} is not the name of a header`);
  if (SET_BY_SERVER.test(name)) throw new Refusal(`the server sets the header ${name} itself`);
  const spelling = spellingOf(numberOf(value)?.toString() ?? value, `the header ${name}`);
  if (typeof spelling === "string" && !/^[\t -~]*$/.test(spelling))
    throw new Refusal(`the header ${name} must be one line of ASCII`);
  return [name, spelling];
}

/** A table as JSON, or a string, with players' text as they typed it. */
export function bodyOf(value: Value): string {
  const text = isTable(value) ? toJson(value) : textOf(value);
  if (text === undefined) throw p.wrong("the body", "a table or a string", p.kindOf(value));
  return asTyped(text);
}

async function send({ requests }: World, outgoing: Outgoing): Promise<Results> {
  const { secrets } = requests;
  try {
    const { status, headers, body } = await requests.send(outgoing);
    const reply = { status, headers: outsideTable(secrets, headers), body: outsideText(secrets, body) };
    return [tableOf(Object.entries(reply))];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [null, error.message];
  }
}

export const WEB_FUNCTIONS: readonly SdkFunction[] = [
  define({
    name: "http_request",
    kind: "waits",
    params: { request },
    returns: "{ status: integer, headers: table<string, string>, body: string }?, string?",
    help: "Sends a request to an origin in the setting `http_allowed`, once this turn is saved and at most once. Returns the reply, whatever its status, or nil and a reason. A `body` that is a table is sent as JSON, and with a body the method is POST unless it is given.",
    builders: "Denied.",
    run: (task, { request }) => task.waitOutside("http_request", () => send(task.world, request), [null, STOPPED]),
  }),
  define({
    name: "secret",
    kind: "reads",
    params: { name: p.name },
    returns: "Handle?",
    help: "Stands for a value of the setting `[secrets]`, as the whole of a request's URL or of one header. Lua never sees the text. Nil if it is not set.",
    builders: "Denied.",
    run({ id, world }, { name }) {
      demand(denyWeb(world.ownerOf(id)));
      const key = name.toLowerCase();
      return [world.requests.secrets.text(key) === undefined ? null : { handle: SECRET + key }];
    },
  }),
  define({
    name: "web_route",
    kind: "declares",
    params: { name: p.name, handler: p.fn },
    help: "In a plugin: answers `/world/NAME` on the HTTP port, for anyone. `handler(request)` is given `method`, `path`, `query`, `headers` and `body`, and may wait. It returns a table, which is sent as JSON, or a string, which is sent as plain text, and then optionally a status.",
    builders: "Denied: plugins belong to the world.",
    run(program, { name, handler }): void {
      const rules = rulesOf(program);
      if (!/^\w[\w.-]*$/.test(name)) throw p.wrong("name", 'a word such as "who", with no slash', p.kindOf(name));
      rules.routes = (rules.routes ?? new Map()).set(name, handler);
      const { plugin } = program.declared;
      if (plugin) plugin.routes = [...rules.routes.keys()];
    },
  }),
];
