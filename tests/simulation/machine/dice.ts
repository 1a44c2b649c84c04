/** Every choice of a run comes from here, and so from its seed. */
export class Dice {
  #state;

  constructor(seed) {
    this.#state = Math.imul(seed ^ (seed >>> 16), 0x45d9f3b);
  }

  /** From 0 up to 1. */
  fraction() {
    let bits = (this.#state = (this.#state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  }

  below(limit) {
    return Math.floor(this.fraction() * limit);
  }

  between(least, most) {
    return least + this.below(most - least + 1);
  }

  percent(chance) {
    return this.fraction() * 100 < chance;
  }

  pick(items) {
    const all = [...items];
    return all[this.below(all.length)];
  }

  /** Runs one of the `[weight, action]` pairs. */
  weighted(options) {
    let left = this.below(options.reduce((total, [weight]) => total + weight, 0));
    return options.find(([weight]) => (left -= weight) < 0)[1]();
  }
}
