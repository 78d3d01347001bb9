// Offers the SDK's functions, each where it can be called.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import type { WorkshopReplies } from "../../protocol/workshop.ts";

export function sdkCompletion(sdk: WorkshopReplies["sdk"]): Extension {
  const source = (context: CompletionContext): CompletionResult | null => {
    if (/string|comment/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name)) return null;
    const word = context.matchBefore(/\w*/);
    if (!word) return null;
    const before = context.state.sliceDoc(context.state.doc.lineAt(word.from).from, word.from);
    const on = /\bself[.:]$/.test(before) ? "self" : /[\w)\]][.:]$/.test(before) ? "handle" : "global";
    if (on === "global" && word.text === "" && !context.explicit) return null;
    if (/\b(state|string|table|math|os|coroutine|utf8|\d+)\.$|\b(local|function) +$/.test(before)) return null;
    const options = sdk
      .filter((entry) => entry.on === on && entry.name.toLowerCase().startsWith(word.text.toLowerCase()))
      .map(({ name, signature, help }) => ({ label: name, detail: signature.replace(/^[^(]*/, ""), info: help }));
    return { from: word.from, options };
  };
  return autocompletion({ override: [source], icons: false });
}
