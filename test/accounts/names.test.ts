import { expect, test } from "vitest";
import { Accounts } from "../../src/accounts/accounts.ts";
import { nameFault, shownName } from "../../src/accounts/names.ts";
import { isOneScript } from "../../src/accounts/writing-systems.ts";
import {
  accountKey,
  homeOf,
  homeOwnerOf,
  isPath,
  playerId,
  workbenchId,
  workbenchUser,
} from "../../src/protocol/ids.ts";
import { catalogueFiles } from "../../src/scripts/catalogue-files.ts";
import { Catalogue } from "../../src/text/catalogue.ts";
import { memoryJournal } from "../session/stage.ts";

async function accountsOf(...names: string[]) {
  const accounts = await Accounts.open(memoryJournal().journal);
  for (const name of names) accounts.createWithoutPassword(name, "player");
  return accounts;
}

test("names in many scripts stand side by side", async () => {
  const names =
    `José Иван Οδυσσεύς 太郎 翼 山田さくら サクラー 佐々木 かき がき 김민준 राम रमा प्रिया محمد שרה น้ำ ნინო Nguyễn
    Işık Straße Мʼята Ann Анна Ian Lan`.split(/\s+/);
  const accounts = await accountsOf(...names);
  expect(names.map((name) => accounts.find(name)?.name)).toEqual(names);
});

test.each([
  ["José", "JOSE\u0301", "josé"],
  ["Иван", "иВАН", "иван"],
  ["İpek", "ipek", "ipek"],
  ["Işık", "ışık", "işik"],
  ["Straße", "STRASSE", "strasse"],
  ["Νίκος", "νίκοσ", "νίκος"],
  ["민준", "민준".normalize("NFD"), "민준"],
])("%s and %s are one name, whose key is %s", async (name, other, key) => {
  const accounts = await accountsOf(name.normalize("NFD"));
  expect(accounts.find(other)?.name).toBe(name);
  expect(accounts.newNameFault(other)).toBe(`The name ${name} is taken. Choose another.`);
  expect(playerId(other)).toBe(`player:${key}`);
});

test.each([
  ["José", "Jose", "only in its accents"],
  ["Jose", "JOSÈ", "only in its accents"],
  ["محمد", "مُحمد", "only in its accents"],
  ["Bop", "Вор", "looks too much like"],
  ["Вор", "bop", "looks too much like"],
  ["Ann", "ΑΝΝ", "looks too much like"],
  ["Bill", "BiII", "looks too much like"],
  ["Søren", "Soren", "looks too much like"],
  ["Ann", "Aɴɴ", "looks too much like"],
  ["カエ", "力工", "looks too much like"],
  ["Ann", "Ａｎｎ", "ordinary letters"],
  ["Ann", "𝐀𝐧𝐧", "ordinary letters"],
  ["サクラ", "ｻｸﾗ", "ordinary letters"],
  ["Ann", "An\u200dn", "invisible"],
  ["Ann", "Ann\ufe0f", "invisible"],
  ["민준", "민준\u3164", "invisible"],
  ["Ann", "\u0410nn", "one script"],
  ["さくら", "さく민", "one script"],
  ["Ann", "Annʺ", "one script"],
  ["राम", "रामंं", "2 to 20 letters"],
  ["Ann", "\u0301Ann", "2 to 20 letters"],
  ["Ann", "Mé", "has a meaning"],
])("with %s there, %s is refused: %s", async (existing, name, why) => {
  const accounts = await accountsOf(existing);
  expect(() => accounts.createWithoutPassword(name, "player")).toThrow(why);
});

test("of two look-alikes that sign up at once, one is refused", async () => {
  const accounts = await Accounts.open(memoryJournal().journal, { cost: 16 });
  await Promise.allSettled(["Bop", "Вор"].map((name) => accounts.create(name, "secret1", "player")));
  expect(accounts.all()).toHaveLength(1);
});

test("stored accounts that look alike both go on working, and keep others from the name", async () => {
  const { journal } = memoryJournal();
  for (const name of ["BiII", "Bill"])
    journal.put("accounts", name.toLowerCase(), { name, role: "player", password: null, ban: null, muted: false });
  const accounts = await Accounts.open(journal);
  accounts.setRole("biii", "builder");
  expect(["biii", "bill"].map((name) => accounts.findTyped(name))).toEqual([
    { name: "BiII", role: "builder" },
    { name: "Bill", role: "player" },
  ]);
  expect(accounts.newNameFault("Bíll")).toContain("Bill");
});

test("a typed name may lack its accents, but a look-alike finds nobody", async () => {
  const accounts = await accountsOf("José", "Вор");
  expect(["jose", "bop"].map((name) => accounts.findTyped(name)?.name)).toEqual(["José", undefined]);
});

test("every letter that has a script is of one, and a name made with it has one key, an id and a home", () => {
  const text = new Catalogue(catalogueFiles("en"));
  const faults: string[] = [];
  // Caseless letters all behave alike, and there are over 100,000, so one in 53 of them is tried.
  for (let code = 0; code < 0x20000; code++) {
    const letter = String.fromCodePoint(code);
    if (!/(?!\p{sc=Common})\p{L}/u.test(letter) || (code % 53 !== 0 && !/\p{Cased}/u.test(letter))) continue;
    if (!isOneScript(letter)) faults.push(letter);
    const name = letter + letter;
    if (nameFault(name, text)) continue;
    const key = accountKey(name);
    const isSound =
      [key, shownName(name), name.toUpperCase(), name.normalize("NFD")].every((form) => accountKey(form) === key) &&
      isPath(homeOf(key)) &&
      homeOwnerOf(homeOf(key)) === key &&
      workbenchUser(workbenchId(key, key)) === playerId(name);
    if (!isSound) faults.push(name);
  }
  expect(faults).toEqual([]);
});
