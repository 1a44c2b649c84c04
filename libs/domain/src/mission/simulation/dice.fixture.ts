/** Choices that all follow from one number. */
export class Dice {
  #seed;

  constructor(seed) {
    this.#seed = seed;
  }

  /** From 0 up to 1. */
  fraction() {
    this.#seed = (Math.imul(this.#seed ^ (this.#seed >>> 15), 0x2c1b3c6d) + 0x9e3779b9) | 0;
    return (Math.imul(this.#seed, 0x85ebca6b) >>> 0) / 2 ** 32;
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
