// Shows a script's errors and printed lines, newest first.

import type { Problem, WorkshopReplies } from "../../protocol/workshop.ts";
import { button, element } from "../dom.ts";

export function logRows(log: WorkshopReplies["log"], goTo: (line: number) => void): HTMLElement[] {
  if (log.length === 0) return [element("p", { class: "empty" }, "No errors, and nothing printed.")];
  return log.toReversed().map((entry) => {
    const time = element("time", {}, new Date(entry.time).toLocaleTimeString());
    const said = element(
      "div",
      {},
      ...(entry.kind === "error" ? [element("b", {}, "Error ")] : []),
      ...problemText(entry, goTo),
    );
    if (entry.traceback.length > 0) said.append(element("pre", {}, entry.traceback.join("\n")));
    return element("div", { class: `logged ${entry.kind}` }, time, said);
  });
}

export function problemText({ line, message }: Problem, goTo: (line: number) => void): (Node | string)[] {
  // The button says where, so the message need not.
  const fault = message.replace(/^\/\S+:\d+: /, "");
  return line === null ? [message] : [button(`Line ${line}`, () => goTo(line), { class: "link" }), ` ${fault}`];
}
