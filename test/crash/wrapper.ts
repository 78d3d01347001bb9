// Puts a function around a method. Vitest's spies would keep the arguments of millions of calls.

export type Wrap = <This, Args extends unknown[]>(
  owner: object,
  name: string,
  around: (self: This, original: (...others: unknown[]) => unknown, ...args: Args) => unknown,
) => void;

/** `original` is given the call's own arguments, unless it is given others. */
export function wrapper(): { wrap: Wrap; unwrapAll(): void } {
  const undo: (() => void)[] = [];
  const wrap: Wrap = (owner, name, around) => {
    const original: unknown = Reflect.get(owner, name);
    if (typeof original !== "function") throw new Error(`there is no longer a ${name} to spy on`);
    Reflect.set(owner, name, function (this: never, ...args: never): unknown {
      return around(this, (...others) => original.apply(this, others.length > 0 ? others : args), ...args);
    });
    undo.push(() => Reflect.set(owner, name, original));
  };
  const unwrapAll = (): void => {
    for (const restore of undo.splice(0).reverse()) restore();
  };
  return { wrap, unwrapAll };
}
