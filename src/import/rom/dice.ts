// Dice, as ROM rolls them and as the standard rules write them.

export interface Dice {
  readonly count: number;
  readonly sides: number;
  readonly bonus: number;
}

export function meanOf({ count, sides, bonus }: Dice): number {
  return Math.floor((sides > 0 ? (count * (sides + 1)) / 2 : 0) + bonus);
}

/** `2d4+1`, or a number if there is nothing to roll. */
export function diceText(dice: Dice): string | number {
  const { count, sides, bonus } = dice;
  if (count < 1 || sides < 2) return Math.max(1, meanOf(dice));
  return `${count}d${sides}${bonus > 0 ? "+" : ""}${bonus || ""}`;
}
