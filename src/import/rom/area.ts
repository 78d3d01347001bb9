// What is kept of an area file once it has been read.

import type { Dice } from "./dice.ts";

export interface Numbered {
  readonly vnum: number;
  /** `file:line`. */
  readonly where: string;
}

export interface Extra {
  readonly keywords: string;
  readonly text: string;
}

export interface RomExit {
  readonly description: string;
  readonly keywords: string;
  readonly door: boolean;
  readonly isPickproof: boolean;
  readonly key: number;
  readonly to: number;
}

export const DIRECTIONS = ["north", "east", "south", "west", "up", "down"] as const;

export type Direction = (typeof DIRECTIONS)[number];

export interface Room extends Numbered {
  readonly name: string;
  readonly description: string;
  readonly flags: bigint;
  readonly sector: number;
  /** Whether it belongs to a clan or a player. */
  readonly isOwned: boolean;
  readonly exits: ReadonlyMap<Direction, RomExit>;
  readonly extras: readonly Extra[];
}

export interface Named extends Numbered {
  readonly keywords: string;
  readonly short: string;
  /** The sentence that ROM shows for it in a room. */
  readonly line: string;
}

export interface Mobile extends Named {
  readonly description: string;
  readonly act: bigint;
  readonly affectedBy: bigint;
  readonly alignment: number;
  /** How it starts, such as `stand` or `sleep`. */
  readonly position: string;
  readonly sex: string;
  readonly level: number;
  readonly hitPoints: Dice;
  readonly damage: Dice;
  /** Against piercing, bashing and slashing. 10 is none, and less is better. */
  readonly armorClass: readonly number[];
  readonly wealth: number;
}

export interface RomObject extends Named {
  readonly type: string;
  readonly wear: bigint;
  /** Five numbers whose meaning depends on the type. One that is written as a word is 0. */
  readonly values: readonly number[];
  readonly spells: readonly string[];
  readonly level: number;
  readonly cost: number;
  readonly affects: readonly Affect[];
  readonly extras: readonly Extra[];
}

export interface Affect {
  /** ROM's number for what it changes, or 0. */
  readonly location: number;
  readonly amount: number;
  /** A for flags that the wearer is affected by; I, R or V for immunities and the like. */
  readonly kind: string;
  readonly flags: bigint;
}

export type Reset = { readonly where: string } & (
  | { readonly does: "mobile"; readonly mobile: number; readonly room: number; readonly most: Ceilings }
  | { readonly does: "object"; readonly object: number; readonly room: number }
  | { readonly does: "put"; readonly object: number; readonly container: number; readonly count: number }
  | { readonly does: "give" | "equip"; readonly object: number }
  | { readonly does: "door"; readonly room: number; readonly direction: Direction; readonly state: number }
  | { readonly does: "shuffle"; readonly room: number; readonly directions: number }
);

export interface Ceilings {
  readonly inWorld: number;
  readonly inRoom: number;
}

export interface Shop {
  readonly where: string;
  readonly keeper: number;
  readonly buys: readonly number[];
  /** Percentages of an object's cost. */
  readonly charges: number;
  readonly pays: number;
}

export interface Help extends Extra {
  readonly where: string;
  readonly level: number;
}

export interface Special {
  readonly mobile: number;
  readonly name: string;
}

export interface Social {
  readonly name: string;
  /** Up to eight, in the file's order. One that is not given is empty. */
  readonly lines: readonly string[];
}

export interface Area {
  readonly file: string;
  name: string;
  credits: string;
  readonly rooms: Room[];
  readonly mobiles: Mobile[];
  readonly objects: RomObject[];
  readonly resets: Reset[];
  readonly shops: Shop[];
  readonly helps: Help[];
  readonly specials: Special[];
  readonly socials: Social[];
  /** These are only counted. */
  programs: number;
}
