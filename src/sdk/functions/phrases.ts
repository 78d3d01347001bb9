// Messages from the world's catalogue.

import { list, numberOf, type Value } from "../../protocol/values.ts";
import { isAmong } from "../../text/fold.ts";
import { demand, denyPhrase } from "../../world/authority.ts";
import { define, type SdkFunction } from "../define.ts";
import * as p from "../params.ts";

function variableOf([name, value]: readonly [string, Value]): [string, string | number] {
  const given = typeof value === "string" || typeof value === "boolean" ? String(value) : numberOf(value);
  if (given === undefined) throw p.wrong(name, "text, a number, true or false", p.kindOf(value));
  return [name, given];
}

const BUILT_IN_ONLY = "Only the built-in keys, as a world's own may hold its secrets.";

export const PHRASES: readonly SdkFunction[] = [
  define({
    name: "phrase",
    kind: "reads",
    params: { key: p.name, variables: p.optional(p.record) },
    returns: "string",
    help: "A message from the catalogue, in the world's language. A key that has no entry returns the key itself.",
    builders: BUILT_IN_ONLY,
    run({ world, id }, { key, variables = [] }) {
      demand(denyPhrase(world, world.ownerOf(id), key));
      return [world.text.phrase(key, Object.fromEntries(variables.map(variableOf)))];
    },
  }),
  define({
    name: "phrase_words",
    kind: "reads",
    params: { key: p.name },
    returns: "string[]",
    help: "The words of a `words-` entry in the catalogue: those of the world's language, and then the English ones. A key that has no entry returns none.",
    builders: BUILT_IN_ONLY,
    run({ world, id }, { key }) {
      demand(denyPhrase(world, world.ownerOf(id), key));
      return [list([...world.text.words(key)])];
    },
  }),
  define({
    name: "is_among",
    kind: "reads",
    params: { typed: p.string, words: p.strings },
    returns: "boolean",
    help: "Whether the text is one of the words, without regard to case or accents.",
    run: (_, { typed, words }) => [isAmong(typed, words)],
  }),
];
