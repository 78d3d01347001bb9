// What a password may be, and hashing it with scrypt off the main thread.

import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { Refusal } from "../protocol/errors.ts";
import { Queue } from "../runtime/queue.ts";
import type { Catalogue } from "../text/catalogue.ts";
import { dropControls } from "../text/controls.ts";
import { stripMarkup } from "../text/markup.ts";

/** Stored with each hash, so that the cost can be raised without locking anybody out. */
interface Recipe {
  readonly N: number;
  readonly r: number;
  readonly p: number;
  readonly salt: Uint8Array;
}

export interface PasswordHash extends Recipe {
  readonly key: Uint8Array;
}

const DEFAULT_COST = 2 ** 15;
const SHORTEST = 6;
const KEY_BYTES = 32;
/** Half of Node's thread pool, which file access needs too. */
const HASHES_AT_ONCE = 2;

/** Why this cannot be a password, if that is so, as markup. */
export function passwordFault(password: string, text: Catalogue): string | undefined {
  const typed = canonical(password);
  if ([...typed].length < SHORTEST) return text.phrase("account-password-short", { least: SHORTEST });
  if (typed.includes("\n") || dropControls(typed) !== typed) return text.phrase("account-password-controls");
  return undefined;
}

export function samePassword(one: string, other: string): boolean {
  return canonical(one) === canonical(other);
}

export class Hasher {
  private readonly cost: number;
  private readonly waiting = new Queue<() => void>();
  private running = 0;

  constructor(cost = DEFAULT_COST) {
    this.cost = cost;
  }

  get idle(): boolean {
    return this.running === 0;
  }

  /** Refuses what cannot be a password. */
  async hash(password: string, text: Catalogue): Promise<PasswordHash> {
    const fault = passwordFault(password, text);
    if (fault !== undefined) throw new Refusal(stripMarkup(fault));
    const recipe = { N: this.cost, r: 8, p: 1, salt: randomBytes(16) };
    return { ...recipe, key: await this.derive(password, recipe) };
  }

  async matches(password: string, hash: PasswordHash): Promise<boolean> {
    return timingSafeEqual(await this.derive(password, hash), hash.key);
  }

  private async derive(password: string, { N, r, p, salt }: Recipe): Promise<Uint8Array> {
    if (this.running < HASHES_AT_ONCE) this.running++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      return await new Promise((resolve, reject) => {
        const options = { N, r, p, maxmem: 256 * r * (N + p) };
        scrypt(canonical(password), salt, KEY_BYTES, options, (error, key) => (error ? reject(error) : resolve(key)));
      });
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.running--;
    }
  }
}

// Keyboards differ in how they compose accents, and nobody can see a space at either end.
function canonical(password: string): string {
  return password.trim().normalize("NFC");
}
