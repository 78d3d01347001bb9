// What a VM remembers about a table, function or coroutine without keeping it alive.

export interface Label {
  /** What `tostring` shows, or 0 if it has not been asked. */
  readonly address: number;
  /** The numbers of the environments that have marked it. */
  readonly marks: readonly number[];
}

export class Labels {
  /** These never die, and an image must be able to list them. */
  readonly ofNatives = new Map<object, Label>();
  private readonly ofOthers = new WeakMap<object, Label>();

  get(value: object): Label | undefined {
    return this.mapFor(value).get(value);
  }

  set(value: object, label: Label): void {
    this.mapFor(value).set(value, label);
  }

  private mapFor(value: object): WeakMap<object, Label> | Map<object, Label> {
    return typeof value === "function" ? this.ofNatives : this.ofOthers;
  }
}
