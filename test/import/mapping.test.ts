// Each thing that the importer maps has its effect in play, in the project's own area.

import { expect, onTestFinished, test } from "vitest";
import { play } from "../../src/cli/play/play.ts";
import { Stage } from "../../src/cli/play/stage.ts";
import { convert } from "../../src/import/rom/convert.ts";
import { readAreas } from "../../src/import/rom/files.ts";
import { ABSENT } from "../../src/import/rom/help.ts";
import { SPECIALS } from "../../src/import/rom/specials.ts";
import { SPELLS } from "../../src/import/rom/spells.ts";
import { type Scripts, settingsFor, worldFolder } from "../support/stage.ts";
import { AREAS } from "./imported.ts";

const FAIR = convert([...readAreas([`${AREAS}/fair.are`], "utf-8")]);

function settingsWith(more: Scripts = {}) {
  const rules = FAIR.rules.map(({ path, text }) => [path, text]);
  return settingsFor(worldFolder({ ...Object.fromEntries([...FAIR.scripts, ...rules]), ...more }));
}

async function expectAtFair(transcript: string): Promise<void> {
  const { failure } = await play("fair", transcript, { settings: settingsWith() });
  if (failure) expect.fail(failure);
}

async function openFair(more: Scripts = {}): Promise<Stage> {
  const stage = await Stage.open({ settings: settingsWith(more) });
  onTestFinished(() => stage.close());
  return stage;
}

/** One who has experience is given no kit. */
const TOUGH = "xp=1 hp=5000 maxhp=5000";

test("what has no effect in play is counted", () => {
  expect(FAIR.omissions.totals().map(({ count, names }) => [count, ...names])).toEqual([
    [1, "fly"],
    [1, "movement"],
    [1, "spec_executioner"],
    [1, "flee"],
    [1, "disarm"],
  ]);
});

test("affects, item spells, trainers and healers work, and what lay about is worth nothing", () =>
  expectAtFair(`
@player Ann at /fair/316 with xp=1 class=mage gold=1100 hp=5
Ann> get all
Ann> wear ring
Ann> affects
Ann: In all: accuracy +1, armor +5, damage +2, health +10, mana +15, resistance +3.
Ann> quaff philtre
Ann: You are under the effect of armor.
Ann> recite scroll bodkin
Ann: A bodkin glows with magic.
@wait 3
Ann> brandish staff
Ann: You are under the effect of bless.
Ann> train str
Ann: Your strength increases.
Ann> prac mag
Ann: 85%
Ann> heal light
Ann: The nurse casts cure light on you.
Ann> heal mana
Ann: That is 1000 gold
Ann> score
Ann: strength +1, intelligence +0
Ann> value lamp
Ann! 50 gold
Ann> drop lamp
Ann> buy lamp
Ann> value lamp
Ann: 50 gold
Ann> drop wand
@player Bob at /fair/316 as wizard with ${TOUGH}
Bob> get wand
Bob> goto /fair/330
Bob> zap wraith
Bob: Your magic missile hits the wraith
@wait 60
Bob: You miss the wraith.
Bob> zap
Bob: crumbles`));

test("aggressors spare the strong, and wimpy ones all who are awake", () =>
  expectAtFair(`
@player Ann at /fair/320 with ${TOUGH}
@player Bob at /fair/321 with ${TOUGH} level=7
@player Dee at /fair/331 with ${TOUGH}
@wait 30
Ann! attacks
Bob! attacks
Dee! attacks
@player Cat at /fair/321 with ${TOUGH} level=6
Ann> sleep
@wait 6
Ann: The jackal attacks you
Cat: The gander attacks you
@wait 90
Ann: The jackal looks for a way out.`));

test("special procedures cast, breathe, bite, steal, bless, tidy and feud", () =>
  expectAtFair(`
@player Ann at /fair/322 with ${TOUGH}
@player Bob at /fair/323 with ${TOUGH}
@player Cat at /fair/324 with ${TOUGH} gold=100
@player Dee at /fair/325 with ${TOUGH} level=20
@player Eve at /fair/327 with ${TOUGH}
@player Fay at /fair/328 with ${TOUGH}
@player Gus at /fair/329 with ${TOUGH}
Ann> kill conjurer
Bob> kill drake
Dee> kill rat
Fay> kill viper
@wait 120
Ann: from chill touch
Bob: from frost breath
Dee: The stray devours
Eve: The almoner casts
Fay: You are poisoned.
Gus: The troll strikes the ogre.
Ann> quit
Bob> quit
Fay> quit
@wait 300
Cat: The cutpurse steals
Dee> look
Dee! peel`));

test("a fight is over as soon as a spell ends it", () =>
  expectAtFair(`
@player Ann at /fair/323 with ${TOUGH} level=20
@script /fair/items/303
set_short("a wand") set_fields{type = "wand", spells = {"fireball"}, spell_level = 999}
@end
@script /fair/323
set_short("The Lair") add_object("~/items/303") add_object("~/npcs/306")
@end
Ann> get wand
Ann> autosac
Ann> kill drake
Ann> zap
Ann: The drake dies.
Ann: You offer up the corpse
Ann> sleep
Ann: You lie down`));

test("a rogue peeks, steals and loots by habit", () =>
  expectAtFair(`
@script /fair/npcs/321
inherit("/std/lib/creature") set_short("the barker") set_fields{gold = 40, maxhp = 30} add_object("~/items/306")
@end
@player Ann at /fair/313 with ${TOUGH} class=rogue level=6
Ann> scan
Ann: east: the barker
Ann> autoloot
Ann> east
@script /fair/315
set_short("The Wings") add_object("~/npcs/321")
add_action("swot", nil, function(player) player:set("practiced", {peek = 2, steal = 2}) end)
@end
Ann> swot
Ann> peek barker
Ann: The barker carries a peel.
@wait 3
Ann> steal barker
Ann: 10 gold
@wait 30
Ann: You take a peel
Ann> i
Ann: You have 40 gold.`));

test("an evil aura is noticed, and a charmed creature follows", () =>
  expectAtFair(`
@player Ann at /fair/316 as wizard with ${TOUGH}
@script /fair/items/302
set_short("a rune") set_fields{type = "scroll", spell_level = 9, spells = {"charm person"}}
@end
Ann> get all
Ann> quaff philtre
Ann> goto /fair/326
@wait 4
Ann: The rascal has an aura of evil.
Ann! pilgrim has
Ann> recite rune rascal
Ann> goto /fair/300
@wait 4
Ann: The rascal follows Ann.`));

test("a vessel outlasts its drink, and is filled at a fountain", () =>
  expectAtFair(`
@player Ann at /fair/332 with xp=1
Ann> get flask
Ann> drink flask
Ann: You drink some of a flask.
Ann> look flask
Ann: It has one drink left
Ann> drink flask
Ann> drink flask
Ann: A flask is empty.
Ann> fill flask pump
Ann: You fill a flask from a pump.
Ann> exa flask
Ann: It has 2 drinks left
Ann> pour flask out
Ann: You empty a flask.
Ann> fill flask from pump
Ann: You fill
Ann> recall
Ann> fill flask
Ann: There is no fountain here.`));

test("a rogue picks the locks that are not proof against it, and hides from an aggressor", () =>
  expectAtFair(`
@player Ann at /fair/332 with ${TOUGH} class=rogue level=7
@player Bob at /fair/332 with ${TOUGH} class=mage level=7
Bob> pick north
Bob: at level 25
Bob> pick up flask
Bob: You take a flask.
Bob> pick tonic
Bob: You take a tonic.
Ann> pick e
Ann: no lock there that you can pick
Ann> pick strongbox
Ann: no lock there that you can pick
Ann> pick casket
Ann: The lock gives.
Ann> open casket
Ann: You open
Ann> pick wicket
Ann: The lock gives.
Ann> open north
Ann: You open
@player Cat at /fair/300 as wizard with ${TOUGH} class=rogue
@script /fair/300
set_short("The Green") add_action("swot", nil, function(player) player:set("practiced", {hide = 2}) end)
@end
Cat> swot
Cat> hide
Cat> goto /fair/321
@wait 20
Cat! attacks you
@wait 20
Cat: The gander attacks you`));

test("a potion shows up the invisible, and a staff charms a creature that nobody names", () =>
  expectAtFair(`
@player Ann at /fair/332 as wizard with ${TOUGH}
Ann> get all
Ann> quaff tonic
Ann> goto /fair/330
@wait 7
Ann: The wraith is invisible to others
Ann> goto /fair/320
Ann> brandish crook
Ann> goto /fair/300
@wait 4
Ann: The jackal follows Ann.`));

test("autogold takes only gold, and leaves autoloot as it was", () =>
  expectAtFair(`
@script /fair/npcs/321
inherit("/std/lib/creature") set_short("the barker") set_fields{gold = 40, maxhp = 1} add_object("~/items/306")
@end
@player Ann at /fair/315 with ${TOUGH}
Ann> autogold
Ann: You turn autogold on.
Ann> kill barker
@wait 12
Ann> i
Ann: You have 40 gold.
Ann! peel
Ann> autoloot
Ann: You turn autoloot on.`));

test("an adept's charity is for those up to level 10", () =>
  expectAtFair(`
@player Ann at /fair/327 with ${TOUGH} level=11
@wait 120
Ann! casts`));

test("each of ROM's everyday commands is answered, or leads to a page", async () => {
  const stage = await openFair();
  const ann = await stage.join("Ann", { at: "/fair/300" });
  const verbs = `afk answer areas auction autoassist autoexit autolist autosplit brief bs channels clan colour combine compact
    deaf delete disarm envenom fill gain grats hide junk music nofollow noloot order pick pmote pose pour prompt question
    quiet replay rescue scroll sneak surrender tap yell , ;`;
  for (const verb of verbs.split(/\s+/)) expect(await ann.type(verb), verb).not.toContain("to see what you can do");
  expect(await ann.type("help gain")).toContain("come with levels");
  expect(await ann.type("help death")).toMatch(/the rules here differ.*keeps your hat/s);
  expect(await ann.type("where ann")).toContain("Ann: The Green");
  expect(await ann.type("where fido")).toContain("No player of that name");
  expect(stage.errors).toEqual([]);
});

test("a guard takes the side of the better party", () =>
  expectAtFair(`
@player Ann at /fair/326 with ${TOUGH} class=cleric level=4
Ann> kill rascal
@wait 7
Ann: The constable strikes the rascal.
Ann! against you
Ann> kill pilgrim
@wait 7
Ann: The constable joins the fight against you!`));

test("rooms are dark, locked and restricted as their flags and resets say", () =>
  expectAtFair(`
@player Ann at /fair/300 with xp=1 level=6
@player Bob at /fair/300 with level=5
Ann> north
Ann: Nobody above level 5 may go in there.
Ann> south
Ann: That way is closed to players.
Ann> east
Ann: The Booth
Bob> east
Bob: There is no room for you
Ann> west
Ann> west
Ann: It is too dark to see
Ann! peel
Bob> west
Bob: a peel
Bob> east
Bob> north
Bob: The Nursery
Ann> east
Ann> up
Ann> open north
Ann: locked
Ann> open east
Ann: locked
Ann> open south
Ann: locked`));

test("a wanderer keeps out of a room that is closed to mobiles, and a maze changes", async () => {
  const stage = await openFair();
  const [ann, bob] = [await stage.join("Ann", { at: "/fair/314" }), await stage.join("Bob", { at: "/fair/315" })];
  const cat = await stage.join("Cat", { at: "/fair/300" });
  const mazes = new Set<string>();
  for (let visit = 0; visit < 3; visit++) {
    await cat.type("down");
    const exits = await cat.type("exits");
    for (const title of ["Nursery", "Booth", "Cellar"]) expect(exits).toContain(title);
    mazes.add(exits);
    expect(await cat.type("up")).toContain("The Green");
    await stage.wait(901);
  }
  expect(mazes.size).toBeGreaterThan(1);
  expect(bob.take()).toContain("juggler");
  expect(ann.take()).not.toContain("juggler");
  expect(stage.errors).toEqual([]);
});

test("a pet is bought, follows, fights, waits through a restart and is dismissed", () =>
  expectAtFair(`
@player Ann at /fair/310 with ${TOUGH} level=2 gold=90
@player Bob at /fair/310 with gold=90
Bob> buy ferret
Bob: nobody below level 2
Ann> list
Ann: 40 gold the ferret (level 2)
Ann> buy ferret Pip
Ann> buy 1
Ann: You already have the ferret.
Ann> i
Ann: You have 50 gold.
Ann> north
Ann: the rat (2)
Ann: The ferret follows Ann.
@restart
@player Ann
Ann> south
Ann: The ferret follows Ann.
Ann> kill dealer
Ann! You attack
@script /fair/npcs/313
inherit("/std/lib/creature") set_short("a dummy") set_fields{maxhp = 99}
@end
Ann> kill dummy
@wait 7
Ann: Your ferret hits a dummy for 3.
Ann> dismiss
Ann> look
Ann! ferret`));

test("socials have targets and pronouns, hide no command, and help is only for what there is", () =>
  expectAtFair(`
@player Ann at /fair/316
@player Bob at /fair/316
Ann> flex
Bob: Ann flexes their arms.
Ann> flex nurse
Ann: You flex at her.
Bob: Ann flexes at the nurse, who rubs her eyes.
Ann> pronouns she
Ann> flex me
Bob: Ann admires herself.
Ann> flex bob
Bob: Ann flexes at you.
Ann> flex nobody
Ann: Your audience has left.
Ann> fle
Ann! You flex
Ann> socials
Ann: flex
Ann> help
Ann! flex
Ann> help toffee
Ann: by the yard
Ann> help disarm
Ann! Knocks`));

test("a new player chooses a class and begins at the school, with a kit that is worth nothing", () =>
  expectAtFair(`
@connect Ann
Ann> create Ann starlight7
Ann: Choose your class.
Ann> 1
Ann: The Schoolroom
Ann: You are fitted out with a bodkin, a glowworm jar, a smock.
Ann> outfit
Ann: You lack nothing
Ann> drop bodkin
Ann> sacrifice bodkin
Ann> outfit
Ann: a bodkin
Ann> drop bodkin
Ann> outfit
Ann: only lately
Ann> i
Ann: You have 0 gold.
Ann> sleep
Ann> save
Ann: Saved.
Ann> st
Ann> report
Ann: I have 20 of 20 health, and 30 mana.
Ann> exa smock
Ann: A smock lies here.
Ann> help colour
Ann: display
Ann> where
Ann: Ann: The Schoolroom`));

test("every spell that an import may name can be cast, and nothing called absent is there", async () => {
  const cast = [...SPECIALS.values()].flatMap((behaviour) => {
    const { casts = [], blesses = [] } = behaviour(60);
    return [casts, blesses].flat();
  });
  const spells = [...new Set([...SPELLS.values(), ...cast])].map(String);
  const scroll = (spell: string) => `set_short("a rune") set_fields{type = "scroll", spells = {"${spell}"}}`;
  const stage = await openFair({
    ...Object.fromEntries(spells.map((spell, n) => [`/lab/items/s${n}`, scroll(spell)])),
    "/lab/npcs/dummy": 'inherit("/std/lib/creature") set_short("a dummy") set_fields{maxhp = 99999}',
    "/lab/room": `set_short("A lab") add_object("~/npcs/dummy")
      add_action("fetch", nil, function(player, n) clone("~/items/s" .. n, player) end)`,
  });
  const ann = await stage.join("Ann", {
    at: "/lab/room",
    role: "wizard",
    fields: [
      ["hp", 9999],
      ["maxhp", 9999],
    ],
  });
  for (const [n, spell] of spells.entries()) {
    await ann.type("goto /lab/room", `fetch ${n}`);
    let seen = "";
    for (const target of ["dummy", "me", "smock"])
      if (!/You recite/.test(seen)) seen = await ann.type(`recite rune ${target}`);
    expect(seen, spell).toContain("You recite");
    await stage.wait(3);
  }
  expect(stage.errors).toEqual([]);
  const verbs = stage.world.index.commands.flatMap(({ verb, aliases }) => [verb, ...aliases]);
  expect([...verbs, ...spells].filter((name) => ABSENT.has(name))).toEqual([]);
});
