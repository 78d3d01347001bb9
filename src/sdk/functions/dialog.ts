// Conversations: the functions of `self`.

import type { Bound } from "../../lua/api.ts";
import { overLimit, Refusal } from "../../protocol/errors.ts";
import type { ActorId } from "../../protocol/ids.ts";
import type { Question } from "../../protocol/player-messages.ts";
import { isTable, itemsOf, MAX_INTEGER, numberOf, type Value } from "../../protocol/values.ts";
import { stripMarkup } from "../../text/markup.ts";
import { demand, denyEngaging } from "../../world/authority.ts";
import { define, type SdkFunction } from "../define.ts";
import { splitMenu, withNames } from "../dialog-text.ts";
import * as p from "../params.ts";
import type { Scope, Task } from "../scope.ts";
import { EXCHANGE, playerOf } from "./exchange.ts";
import { write } from "./handles.ts";
import { speakTo } from "./speaking.ts";

const REACH = "Only players in their rooms or using their things. It is marked outside their rooms.";
const ASKING =
  "Only players who are in their rooms, or who started this task by using their thing and have done nothing else since.";

function named(markup: string, call: p.SdkCall): string {
  return withNames(call.context.world, markup, playerOf(call), (written) => p.pathIn(call, written));
}

const text: p.Param<string> = {
  type: "string",
  read: (call, index, name) => named(p.text.read(call, index, name), call),
};

function ask(task: Task, call: p.SdkCall, question: Question): ReturnType<Task["ask"]> {
  demand(denyEngaging(task, playerOf(call)));
  return task.ask(playerOf(call), question);
}

function checkRange(min: number, max: number): void {
  if (min > max) throw new Refusal(`min (${min}) is more than max (${max})`);
}

function labelsOf(labels: Value, call: p.SdkCall): string[] {
  if (!isTable(labels)) throw p.wrong("labels", "a list of strings", p.kindOf(labels));
  return itemsOf(labels).map((label) => {
    if (typeof label !== "string" && numberOf(label) === undefined)
      throw p.wrong("each label", "text", p.kindOf(label));
    return named(String(numberOf(label) ?? label), call);
  });
}

function sayAs(name: string, help: string): SdkFunction {
  return define({
    name,
    kind: "acts",
    params: { text },
    help,
    builders: REACH,
    run: (task, args, call) => speakTo(task, [playerOf(call)], args.text),
  });
}

export const DIALOG_FUNCTIONS: readonly SdkFunction[] = [
  sayAs("say", "Shows the text to the player."),
  sayAs("onSay", "Another name for `say`."),
  define({
    name: "sayNext",
    kind: "waits",
    params: { text, options: p.options({ back: p.boolean }) },
    returns: "boolean?",
    help: "Shows a page and waits for Enter. `p` goes back through earlier pages without running any script again. With `{back = true}` the script does the paging: it returns true for Enter and false for `p`.",
    builders: ASKING,
    run: (task, args, call) => ask(task, call, { kind: "next", text: args.text, back: args.options.back }),
  }),
  define({
    name: "askMenu",
    kind: "waits",
    params: { text, labels: p.optional(p.value) },
    returns: "integer",
    help: "Offers the `#Ln#label#l` choices in the text and returns the chosen n; or offers `labels` and returns the index. Choices are shown numbered from 1.",
    builders: ASKING,
    run(task, { text, labels }, call) {
      const menu =
        labels === undefined
          ? splitMenu(text)
          : { text, choices: labelsOf(labels, call).map((label, index) => ({ label, value: index + 1 })) };
      if (menu.choices.length === 0) throw new Refusal("a menu needs a choice: #L1#like this#l, or a list of labels");
      return ask(task, call, { kind: "menu", ...menu });
    },
  }),
  define({
    name: "askYesNo",
    kind: "waits",
    params: { text },
    returns: "boolean",
    help: "Asks for yes or no.",
    builders: ASKING,
    run: (task, args, call) => ask(task, call, { kind: "yes_no", text: args.text }),
  }),
  define({
    name: "askNumber",
    kind: "waits",
    params: { text, default: p.optional(p.integer), min: p.optional(p.integer), max: p.optional(p.integer) },
    returns: "integer",
    help: "Asks for a whole number from `min` to `max`. An empty line gives the default.",
    builders: ASKING,
    run(task, { text, default: preset = null, min = -MAX_INTEGER, max = MAX_INTEGER }, call) {
      checkRange(min, max);
      return ask(task, call, { kind: "number", text, preset, min, max });
    },
  }),
  define({
    name: "askText",
    kind: "waits",
    params: { text, default: p.optional(p.text), min: p.optional(p.integer), max: p.optional(p.integer) },
    returns: "string",
    help: "Asks for a line of `min` to `max` characters. An empty line gives the default.",
    builders: ASKING,
    run(task, { text, default: preset = null, min = 0, max = MAX_INTEGER }, call) {
      checkRange(min, max);
      return ask(task, call, { kind: "text", text, preset, min, max });
    },
  }),
  define({
    name: "askLines",
    kind: "waits",
    params: { text, default: p.optional(p.text) },
    returns: "string",
    help: "Asks for several lines, in the editor that the player has, and returns them as one string. The editor opens with the default.",
    builders: ASKING,
    run(task, { text, default: preset = "" }, call) {
      const { answer_bytes } = task.world.limits;
      if (Buffer.byteLength(stripMarkup(preset)) > answer_bytes)
        throw overLimit("the default is too long", "answer_bytes", answer_bytes);
      return ask(task, call, { kind: "lines", text, preset });
    },
  }),
  ...EXCHANGE,
  define({
    name: "setJob",
    kind: "waits",
    params: { job: p.value },
    help: "Sets the player's field `job`.",
    builders: "Denied.",
    run: (task, { job }, call) => write(task, playerOf(call), "field", "job", job),
  }),
];

export const DIALOG_METHODS = new Map(DIALOG_FUNCTIONS.map((fn) => [fn.name, fn]));

export function dialogWith(player: ActorId): Bound<Scope> {
  return { bound: DIALOG_METHODS, subject: player };
}

export const DIALOG: SdkFunction = define({
  name: "dialog",
  kind: "reads",
  params: { player: p.player },
  returns: "Dialog",
  help: "The table that `self` is in a task which that player started.",
  run: (_, { player }) => [dialogWith(player)],
});
