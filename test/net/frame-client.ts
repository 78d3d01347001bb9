// A client of `mummer.v1`.

import { once } from "node:events";
import { pack, unpack } from "msgpackr";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";
import type { ServerFrame } from "../../src/protocol/frames.ts";
import { until } from "../session/stage.ts";

export async function frameClient(port: number, hello: object | null = {}) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/ws`, "mummer.v1");
  onTestFinished(() => socket.terminate());
  const unread: ServerFrame[] = [];
  socket.on("message", (bytes: Buffer) => unread.push(unpack(bytes)));
  socket.on("error", () => {});
  const closed = new Promise<number>((resolve) => socket.on("close", resolve));
  await once(socket, "open");
  const send = (frame: object) => socket.send(pack(frame));
  if (hello) send({ type: "hello", ...hello });
  /** Takes the first frame of this type whose JSON holds the text. */
  const next = async <Type extends ServerFrame["type"]>(type: Type, text = "") => {
    const find = () => unread.find((frame) => frame.type === type && JSON.stringify(frame).includes(text));
    const found = await until(find).catch(() => {
      throw new Error(`wanted ${type} with ${text} but saw ${JSON.stringify(unread).slice(-2000)}`);
    });
    return unread.splice(unread.indexOf(found as ServerFrame), 1)[0] as Extract<ServerFrame, { type: Type }>;
  };
  const ask = (text: string, expected: string) => {
    send({ type: "line", text });
    return next("output", expected);
  };
  return { socket, unread, closed, send, next, ask };
}
