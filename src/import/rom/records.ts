// Reads one room, mobile or object, from just after its vnum.

import {
  type Affect,
  DIRECTIONS,
  type Direction,
  type Extra,
  type Mobile,
  type Named,
  type Numbered,
  type RomExit,
  type RomObject,
  type Room,
} from "./area.ts";
import type { Tokens } from "./tokens.ts";

/** Which of an object's five values are words (w) and spells (s). The rest are numbers or flags. */
const VALUE_SHAPES = new Map([
  ["weapon", "w..w."],
  ["drink", "..w.."],
  ["fountain", "..w.."],
  ["wand", "...s."],
  ["staff", "...s."],
  ["potion", ".ssss"],
  ["pill", ".ssss"],
  ["scroll", ".ssss"],
]);

const PICKPROOF_DOORS = [2n, 4n];

export function readDirection(tokens: Tokens): Direction {
  const number = tokens.number("a direction");
  const direction = DIRECTIONS[number];
  if (!direction) throw tokens.fault(`ROM 2.4 has directions 0 to 5, and no ${number}`);
  return direction;
}

export function readRoom(tokens: Tokens, numbered: Numbered): Room {
  const name = tokens.string("the name");
  const description = tokens.string("the description");
  tokens.number("the area");
  const flags = tokens.flags("the room flags");
  const sector = tokens.number("the sector");
  let isOwned = false;
  const exits = new Map<Direction, RomExit>();
  const extras: Extra[] = [];
  for (;;) {
    const letter = tokens.letterOf("DEHMCOS");
    if (letter === "S") return { ...numbered, name, description, flags, sector, isOwned, exits, extras };
    if (letter === "D") exits.set(readDirection(tokens), readExit(tokens));
    else if (letter === "E") extras.push(readExtra(tokens));
    else if (letter === "H" || letter === "M") tokens.number("the rate of healing");
    else if (letter === "C" || letter === "O") isOwned = tokens.string("the clan or owner") !== "" || isOwned;
    else throw tokens.unexpected("D, E, H, M, C, O or the S that ends a room");
  }
}

function readExit(tokens: Tokens): RomExit {
  const description = tokens.string("the exit's description");
  const keywords = tokens.string("the door's keywords");
  const kind = tokens.flags("the kind of door");
  return {
    description,
    keywords,
    door: kind !== 0n,
    isPickproof: PICKPROOF_DOORS.includes(kind),
    key: tokens.number("the key"),
    to: tokens.number("the room that the exit leads to"),
  };
}

function readExtra(tokens: Tokens): Extra {
  return { keywords: tokens.string("an extra description's keywords"), text: tokens.string("an extra description") };
}

function readNamed(tokens: Tokens, numbered: Numbered): Named {
  return {
    ...numbered,
    keywords: tokens.string("the keywords"),
    short: tokens.string("the short description"),
    line: tokens.string("the long description"),
  };
}

/** Older dialects have numbers here, which would otherwise be swallowed up to the next record's first `~`. */
function skipName(tokens: Tokens, what: string): void {
  if (/\d.*\n/.test(tokens.string(what))) {
    throw tokens.fault(`${what} or its ~ is missing; Diku, Merc and Envy areas, which have none, cannot be imported`);
  }
}

export function readMobile(tokens: Tokens, numbered: Numbered): Mobile {
  const named = readNamed(tokens, numbered);
  const description = tokens.string("the description");
  skipName(tokens, "the race");
  let act = tokens.flags("the act flags");
  let affectedBy = tokens.flags("the affect flags");
  const alignment = tokens.number("the alignment");
  tokens.number("the group");
  const level = tokens.number("the level");
  tokens.number("the bonus to hit");
  const hitPoints = tokens.dice("hit points");
  tokens.dice("mana");
  const damage = tokens.dice("damage");
  tokens.word("the kind of damage");
  const armorClass = ["piercing", "bashing", "slashing"].map((kind) => tokens.number(`armor against ${kind}`));
  tokens.number("armor against magic");
  for (const kind of ["offence", "immunity", "resistance", "vulnerability"]) tokens.flags(`the ${kind} flags`);
  const position = tokens.word("the starting position").toLowerCase();
  tokens.word("the default position");
  const sex = tokens.word("the sex").toLowerCase();
  const wealth = tokens.number("the wealth");
  for (const kind of ["form", "part"]) tokens.flags(`the ${kind} flags`);
  for (const what of ["the size", "the material"]) tokens.word(what);
  for (let letter = tokens.letterOf("FM"); letter; letter = tokens.letterOf("FM")) {
    if (letter === "F") {
      const kind = tokens.word("the kind of flags to remove");
      const removed = tokens.flags("the flags to remove");
      if (/^act/i.test(kind)) act &= ~removed;
      if (/^aff/i.test(kind)) affectedBy &= ~removed;
    } else {
      tokens.word("a program's trigger");
      tokens.number("the program");
      tokens.string("the trigger's phrase");
    }
  }
  return {
    ...named,
    description,
    act,
    affectedBy,
    alignment,
    position,
    sex,
    level,
    hitPoints,
    damage,
    armorClass,
    wealth,
  };
}

export function readObject(tokens: Tokens, numbered: Numbered): RomObject {
  const named = readNamed(tokens, numbered);
  skipName(tokens, "the material");
  if (/\d/.test(tokens.peek())) throw tokens.unexpected("the type as a word, such as weapon, as ROM 2.4 writes it");
  const type = tokens.word("the type").toLowerCase();
  tokens.flags("the extra flags");
  const wear = tokens.flags("the wear flags");
  const spells: string[] = [];
  const values = Array.from(VALUE_SHAPES.get(type) ?? ".....", (shape, index) => {
    if (shape === ".") return Number(tokens.flags(`value ${index}`));
    const word = tokens.word(`a word for value ${index}`).toLowerCase();
    if (shape === "s" && !/^(|reserved|none|-?\d+)$/.test(word)) spells.push(word);
    return 0;
  });
  const level = tokens.number("the level");
  tokens.number("the weight");
  const cost = tokens.number("the cost");
  tokens.word("the condition");
  const extras: Extra[] = [];
  const affects: Affect[] = [];
  for (let letter = tokens.letterOf("AFE"); letter; letter = tokens.letterOf("AFE")) {
    if (letter === "E") extras.push(readExtra(tokens));
    else affects.push(readAffect(tokens, letter === "F"));
  }
  return { ...named, type, wear, values, spells, level, cost, affects, extras };
}

function readAffect(tokens: Tokens, flagged: boolean): Affect {
  return {
    kind: flagged ? tokens.letter("the kind of affect") : "A",
    location: tokens.number("what the affect changes"),
    amount: tokens.number("the affect's amount"),
    flags: flagged ? tokens.flags("the affect's flags") : 0n,
  };
}
