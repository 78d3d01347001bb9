// Checks the frames that a client sends, and makes those that it is sent.

import { Packr, Unpackr } from "msgpackr";
import { z } from "zod";
import type { ClientFrame, FrameView, Run, ServerFrame } from "../../protocol/frames.ts";
import type { View } from "../../protocol/views.ts";
import type { Output } from "../../session/connection.ts";
import { nearestName } from "../../text/colours.ts";
import { readMarkup, stripMarkup } from "../../text/markup.ts";

// MessagePack has no undefined, so such keys are left out.
const PACKING = { useRecords: false, variableMapSize: true, skipValues: [undefined] };
const packr = new Packr(PACKING);

const RUN_COLOURS = new Map<string, Run["colour"]>([
  ["blue", "blue"],
  ["red", "red"],
  ["green", "green"],
  ["magenta", "purple"],
]);

const path = z.string().max(200);
const version = z.int().min(0);
const tab = z
  .string()
  .regex(/^[\w-]{1,40}$/)
  .optional();

const request = z.discriminatedUnion("ask", [
  z.object({ ask: z.enum(["list", "sdk", "watch"]) }),
  z.object({ ask: z.enum(["menu", "question"]), key: z.string().max(200) }),
  z.object({ ask: z.literal("answer"), key: z.string().max(200), text: z.string() }),
  z.object({ ask: z.literal("map"), area: path }),
  z.object({ ask: z.literal("read"), path, version: version.optional(), tab }),
  z.object({ ask: z.literal("save"), path, text: z.string(), basedOn: version, origin: version.optional(), tab }),
  z.object({
    ask: z.literal("draft"),
    path,
    text: z.string().nullable(),
    basedOn: version,
    origin: version.optional(),
    tab,
  }),
  z.object({ ask: z.enum(["history", "log"]), path }),
  z.object({ ask: z.literal("rollback"), path, version }),
  z.object({ ask: z.literal("debugger") }),
  z.object({ ask: z.enum(["break", "unbreak"]), path, line: z.int() }),
  z.object({ ask: z.literal("resume"), how: z.enum(["step", "next", "finish", "continue"]) }),
  z.object({ ask: z.literal("locals"), frame: z.int() }),
  z.object({ ask: z.literal("eval"), frame: z.int(), code: z.string() }),
]);

const frame: z.ZodType<ClientFrame> = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("hello"),
    token: z
      .string()
      .nullish()
      .transform((token) => token ?? undefined),
    editor: z.boolean().optional(),
    limits: z.boolean().optional(),
  }),
  z.object({ type: z.literal("ping"), id: z.int() }),
  z.object({ type: z.literal("line"), text: z.string() }),
  z.object({ type: z.literal("request"), id: z.int(), request }),
]);

/** Undefined if the bytes are no frame. */
export function decodeFrame(bytes: Buffer): ClientFrame | undefined {
  try {
    // A decoder of its own, since one that is shared would keep the record shapes that a client defines.
    return frame.parse(new Unpackr({ useRecords: false, structuredClone: false }).unpack(bytes));
  } catch {
    return undefined;
  }
}

export function encodeFrame(outgoing: ServerFrame): Buffer {
  return Buffer.from(packr.pack(outgoing));
}

export function outputFrame({ messages, views = [], prompt }: Output): ServerFrame {
  const rooms = roomsIn(messages, views);
  return {
    type: "output",
    messages: messages.map(runsOf),
    rooms: rooms.length > 0 ? rooms : undefined,
    views: views.map(withoutMarkup),
    prompt: prompt && {
      text: stripMarkup(prompt.text),
      mode: prompt.mode,
      form: prompt.form,
      choices: (prompt.choices ?? []).map(({ label, line }) => ({ label: stripMarkup(label), line })),
    },
  };
}

/** A room's view comes with its description, which begins with its name. */
function roomsIn(messages: readonly string[], views: readonly View[]): { at: number; lists: number }[] {
  let at = -1;
  return views.flatMap((view) => {
    if (view.shows !== "room" || view.lists === undefined) return [];
    const heading = `${stripMarkup(view.name)}\n`;
    const found = messages.findIndex((message, index) => index > at && stripMarkup(message).startsWith(heading));
    at = Math.max(at, found);
    return found < 0 ? [] : [{ at, lists: view.lists }];
  });
}

function runsOf(markup: string): Run[] {
  return readMarkup<Run[]>(markup, [], (runs, text, exact, isBold, extras) => {
    const colour = exact && RUN_COLOURS.get(nearestName(exact).replace("bright ", ""));
    // A client that knows no links shows the label in bold.
    const run: Run = { text, colour, bold: isBold || extras?.link ? true : undefined };
    const foreground = exact && !RUN_COLOURS.has(exact) ? exact : undefined;
    runs.push(foreground || extras ? { ...run, foreground, ...extras } : run);
    return runs;
  });
}

function withoutMarkup(view: View): FrameView {
  if (view.shows === "panel") return { shows: "panel", title: stripMarkup(view.title), runs: runsOf(view.text) };
  if (view.shows === "room") return { ...view, name: stripMarkup(view.name), lists: undefined };
  return view.shows === "speech" ? { ...view, text: stripMarkup(view.text) } : view;
}
