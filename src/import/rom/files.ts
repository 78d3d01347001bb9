// Reads the area files that the command line names, itself or through a list.

import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { TextDecoder } from "node:util";
import { Refusal } from "../../protocol/errors.ts";
import { dropControls } from "../../text/controls.ts";
import type { Area } from "./area.ts";
import { readArea } from "./sections.ts";
import { Tokens } from "./tokens.ts";

const LARGEST_FILE_MIB = 32;

interface Named {
  readonly file: string;
  /** `list:line: `, if a list names it. */
  readonly from: string;
}

/** A file that is named twice is read once. Those that a list names in vain are reported before any is read. */
export function* readAreas(
  files: readonly string[],
  encoding: string,
  onMissing?: (notice: string) => void,
): Iterable<Area> {
  const decoder = decoderFor(encoding);
  const named = files.flatMap((given) =>
    /\.lst$/i.test(given) ? [...listed(given, readText(given, decoder))] : { file: given, from: "" },
  );
  const missing = new Set(named.filter(({ file, from }) => from !== "" && !existsSync(file)));
  const notices = Array.from(missing, ({ file, from }) => `${from}cannot read ${file}: there is no such file`);
  if (onMissing) for (const notice of notices) onMissing(notice);
  else if (missing.size > 0) {
    const advice = `To go on without ${missing.size === 1 ? "it" : "them"}, add --skip-missing.`;
    throw new Refusal(dropControls([...notices, advice].join("\n")));
  }
  const seen = new Set<string>();
  for (const { file, from } of named.filter((each) => !missing.has(each))) {
    const text = readText(file, decoder, from);
    if (seen.has(realpathSync(file))) continue;
    seen.add(realpathSync(file));
    yield readArea(file, text);
  }
}

function* listed(list: string, text: string): Iterable<Named> {
  const tokens = new Tokens(list, text);
  while (!["", "$"].includes(tokens.peek())) {
    const name = tokens.word("a file's name");
    yield { file: isAbsolute(name) ? name : join(dirname(list), name), from: `${tokens.where}: ` };
  }
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding);
  } catch {
    throw new Refusal(`There is no encoding called ${encoding}. Try utf-8, latin1 or utf-16.`);
  }
}

function readText(file: string, decoder: TextDecoder, from = ""): string {
  let text: string;
  try {
    const stats = statSync(file);
    if (stats.isDirectory()) throw new Error("it is a folder; name its area.lst or its .are files");
    if (stats.size > LARGEST_FILE_MIB * 2 ** 20) throw new Error(`it is larger than ${LARGEST_FILE_MIB} MiB`);
    text = decoder.decode(readFileSync(file));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === "ENOENT" ? "there is no such file" : message;
    throw new Refusal(dropControls(`${from}cannot read ${file}: ${cause}`));
  }
  const bad = text.search(/[\0\ufffd]/);
  if (bad < 0) return text;
  const cause = text[bad] === "\0" ? "it holds a NUL byte, so it is damaged or" : "it is";
  const line = text.slice(0, bad).split("\n").length;
  throw new Refusal(`${file}:${line}: ${cause} not ${decoder.encoding} text; name its --encoding, such as latin1`);
}
