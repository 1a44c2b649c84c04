export interface Cached {
  /** Undefined where it holds nothing worth keeping. */
  readonly bytes: number | undefined;
  remove(): Promise<void>;
}

/**
 * Keeps things on disk between uses. Past either bound, the least recently used of the idle ones go. The
 * latest one stays whatever its size, or a large project would be rebuilt at every use.
 */
export class FolderCache<Item extends Cached> {
  private readonly slots = new Map<string, { item: Item; users: number; unwanted?: true }>();

  constructor(
    private readonly bounds: { items: number; bytes: number },
    private readonly create: (key: string) => Item,
  ) {}

  async use<Result>(key: string, work: (item: Item) => Promise<Result>): Promise<Result> {
    const slot = this.slots.get(key) ?? { item: this.create(key), users: 0 };
    this.slots.set(key, slot);
    slot.users++;
    try {
      return await work(slot.item);
    } finally {
      slot.users--;
      this.slots.delete(key);
      this.slots.set(key, slot);
      await this.trim();
    }
  }

  /** Those that are in use go when that ends. */
  forget(isUnwanted: (key: string) => boolean): Promise<void> {
    for (const [key, slot] of this.slots) if (isUnwanted(key)) slot.unwanted = true;
    return this.trim();
  }

  private async trim(): Promise<void> {
    const removals: Promise<void>[] = [];
    let items = 0;
    let bytes = 0;
    for (const [key, { item, users, unwanted }] of [...this.slots].reverse()) {
      if (users > 0) continue;
      const size = unwanted ? undefined : item.bytes;
      if (size !== undefined && items < this.bounds.items && (!items || bytes + size <= this.bounds.bytes)) {
        items++;
        bytes += size;
      } else {
        this.slots.delete(key);
        removals.push(item.remove());
      }
    }
    await Promise.allSettled(removals);
  }
}
