// Reads an area file, section by section.

import type { Area, Numbered, Reset, Special } from "./area.ts";
import { readDirection, readMobile, readObject, readRoom } from "./records.ts";
import { Tokens } from "./tokens.ts";

const ONLY_ROM = "only ROM 2.4 areas can be imported";

const SECTIONS = new Map<string, (tokens: Tokens, area: Area) => void>([
  ["AREA", readHeader],
  ["AREADATA", readOlcHeader],
  ["HELPS", readHelps],
  ["MOBILES", (tokens, area) => eachRecord(tokens, "mobile", (at) => area.mobiles.push(readMobile(tokens, at)))],
  ["OBJECTS", (tokens, area) => eachRecord(tokens, "object", (at) => area.objects.push(readObject(tokens, at)))],
  ["ROOMS", (tokens, area) => eachRecord(tokens, "room", (at) => area.rooms.push(readRoom(tokens, at)))],
  ["RESETS", (tokens, area) => eachLine(tokens, "MOPGEDR", (letter) => area.resets.push(readReset(tokens, letter)))],
  ["SHOPS", readShops],
  ["SPECIALS", (tokens, area) => eachLine(tokens, "M", () => area.specials.push(readSpecial(tokens)))],
  ["MOBPROGS", countPrograms],
  ["SOCIALS", readSocials],
]);

/** Throws a Refusal that starts with `file:line:` if the text is no ROM 2.4 area. */
export function readArea(file: string, text: string): Area {
  const tokens = new Tokens(file, text);
  const lists = { rooms: [], mobiles: [], objects: [], resets: [], shops: [], helps: [], specials: [], socials: [] };
  const area: Area = { file, name: "", credits: "", ...lists, programs: 0 };
  if (tokens.peek() !== "#") throw tokens.unexpected("a section such as #AREA (a list of areas must be named *.lst)");
  for (;;) {
    if (!tokens.letterOf("#")) throw tokens.unexpected("a section such as #ROOMS, or the #$ that ends the file");
    tokens.within = "";
    if (tokens.letterOf("$")) break;
    const name = tokens.word("a section's name").toUpperCase();
    const read = SECTIONS.get(name);
    if (!read) throw tokens.fault(`#${name.slice(0, 40)} ${strangeSection(name)}; ${ONLY_ROM}`);
    tokens.begin(`#${name}`);
    read(tokens, area);
    tokens.within = "";
  }
  if (tokens.peek() === "#") throw tokens.fault("more follows the #$ that ends the area; give each area its own file");
  return area;
}

function strangeSection(name: string): string {
  if (/^\d+$/.test(name)) return "is outside any section, as in a Diku or CircleMUD file";
  if (/^(MOBOLD|OBJOLD)$/.test(name)) return "holds records in Merc's format";
  return /^(FUSSAREA|VERSION|AUTHOR|RANGES)$/.test(name) ? "belongs to SMAUG" : "is not a known section";
}

function readHeader(tokens: Tokens, area: Area): void {
  tokens.string("the file's name");
  if (tokens.peek() === "#") throw tokens.fault(`#AREA has one line, as in Merc, Envy, SMAUG or ROM 2.3; ${ONLY_ROM}`);
  area.name = tokens.string("the area's name");
  area.credits = tokens.string("the credits");
  tokens.number("the lowest vnum");
  tokens.number("the highest vnum");
}

/** Each fork of OLC adds keys of its own, one to a line. */
function readOlcHeader(tokens: Tokens, area: Area): void {
  for (;;) {
    if (tokens.peek() === "#") throw tokens.unexpected("End");
    const key = tokens.word("a key such as Name, or End").toLowerCase();
    if (key === "end") return;
    if (key === "name" || key === "credits") area[key] = tokens.string(`the ${key}`);
    else if (key === "builders") tokens.string("the builders");
    else tokens.restOfLine();
  }
}

function eachRecord(tokens: Tokens, kind: string, read: (numbered: Numbered) => void): void {
  for (;;) {
    if (!tokens.letterOf("#")) throw tokens.unexpected(`the next ${kind}'s #vnum, or the #0 that ends the section`);
    const vnum = tokens.number(`the next ${kind}'s vnum, or 0 to end the section`);
    if (vnum === 0) return;
    if (vnum < 0) throw tokens.fault(`a vnum cannot be negative, as ${vnum} is`);
    tokens.begin(`${kind} ${vnum}`);
    read({ vnum, where: tokens.where });
  }
}

/** Whatever `read` leaves of a line is a comment. */
function eachLine(tokens: Tokens, letters: string, read: (letter: string) => void): void {
  for (;;) {
    const letter = tokens.letterOf(`${letters}*S`);
    if (!letter) throw tokens.unexpected(`${[...letters].join(", ")}, * or the S that ends the section`);
    if (letter === "S") return;
    if (letter !== "*") read(letter);
    tokens.restOfLine();
  }
}

function readReset(tokens: Tokens, letter: string): Reset {
  const { where } = tokens;
  tokens.number("the reset's first, unused value");
  const vnum = tokens.number("the reset's vnum");
  if (letter === "D") {
    return { where, does: "door", room: vnum, direction: readDirection(tokens), state: tokens.number("the state") };
  }
  const limit = tokens.number("the limit");
  if (letter === "R") return { where, does: "shuffle", room: vnum, directions: limit };
  if (letter === "G" || letter === "E") return { where, does: letter === "G" ? "give" : "equip", object: vnum };
  const place = tokens.number(letter === "P" ? "the container" : "the room");
  if (letter === "O") return { where, does: "object", object: vnum, room: place };
  const count = tokens.number("how many there may be in that place");
  if (letter === "P") return { where, does: "put", object: vnum, container: place, count };
  return { where, does: "mobile", mobile: vnum, room: place, most: { inWorld: limit, inRoom: count } };
}

function readSpecial(tokens: Tokens): Special {
  return { mobile: tokens.number("the mobile"), name: tokens.word("the special procedure").toLowerCase() };
}

function readShops(tokens: Tokens, area: Area): void {
  for (;;) {
    const keeper = tokens.number("a shopkeeper, or 0 to end the section");
    if (keeper === 0) return;
    const { where } = tokens;
    const buys = Array.from({ length: 5 }, () => tokens.number("a type that the shop buys"));
    const charges = tokens.number("the percentage charged");
    const pays = tokens.number("the percentage paid");
    tokens.number("the opening hour");
    tokens.number("the closing hour");
    tokens.restOfLine();
    area.shops.push({ where, keeper, buys, charges, pays });
  }
}

function readHelps(tokens: Tokens, area: Area): void {
  for (;;) {
    const level = tokens.number("a help's level, or the 0 $~ that ends the section");
    const { where } = tokens;
    const keywords = tokens.string("the help's keywords");
    if (keywords.startsWith("$")) return;
    // A leading dot protects the spaces after it, and a negative level only hides the title.
    const text = tokens.string("the help's text").replace(/^\./, "");
    area.helps.push({ where, level: level < 0 ? -1 - level : level, keywords, text });
  }
}

function countPrograms(tokens: Tokens, area: Area): void {
  eachRecord(tokens, "program", () => {
    tokens.string("the program");
    area.programs++;
  });
}

/** A social is a name and eight lines, or fewer and a `#`. */
function readSocials(tokens: Tokens, area: Area): void {
  for (;;) {
    const name = tokens.word("a social, or the #0 that ends the section").toLowerCase();
    if (name === "#0") return;
    tokens.restOfLine();
    const lines: string[] = [];
    while (lines.length < 8) {
      tokens.peek();
      const line = tokens.restOfLine();
      if (line === "#") break;
      lines.push(line === "$" ? "" : line);
    }
    area.socials.push({ name, lines });
  }
}
