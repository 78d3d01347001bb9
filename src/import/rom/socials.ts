// Socials, as gestures of the standard rules.

import { catalogueFiles, ENGLISH } from "../../scripts/catalogue-files.ts";
import { Catalogue } from "../../text/catalogue.ts";
import { gameText, quoted } from "../lua.ts";
import type { Area } from "./area.ts";
import type { Omissions } from "./omissions.ts";

/** In the order of a social's lines. */
const VIEWS = ["done", "seen", "done_to", "seen_to", "received", "missing", "done_self", "seen_self"];

/** By the letter after a `$`, which is a capital for the target. */
const FORMS: Readonly<Record<string, string>> = { n: "", e: " they", m: " them", s: " their", mself: " themself" };

function reworded(line: string): string {
  return line.replace(/\$(mself|[nems])/gi, (_, code: string) => {
    return `{${/^[A-Z]/.test(code) ? "target" : "player"}${FORMS[code.toLowerCase()]}}`;
  });
}

/** The words of commands, which a social must not hide. It may take the place of a standard gesture. */
function commandWords(): Set<string> {
  const text = new Catalogue(catalogueFiles(ENGLISH));
  const keys = text.keys("words-command-").filter((key) => !text.has(key.replace("words-command-", "social-")));
  return new Set(keys.flatMap((key) => text.words(key)));
}

export function gestures({ socials }: Area, omissions: Omissions): string[] {
  if (socials.length === 0) return [];
  const taken = commandWords();
  return socials
    .toSorted((a, b) => a.name.localeCompare(b.name, "en"))
    .flatMap(({ name, lines }) => {
      if (taken.has(name) || !/^[\p{L}\p{N}_-]{1,40}$/u.test(name) || !(lines[0] || lines[2])) {
        omissions.addNamed("socials", [name]);
        return [];
      }
      taken.add(name);
      const sentences = lines.flatMap((line, at) => (line ? `  ${VIEWS[at]} = ${gameText(reworded(line))},\n` : []));
      return `gesture(${quoted(name)}, {\n${sentences.join("")}})`;
    });
}
