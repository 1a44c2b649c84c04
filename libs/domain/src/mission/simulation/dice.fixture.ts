/** All the choices of one move, drawn from one number, so that a failing run shrinks move by move. */
export class Dice {
  constructor(private seed) {}

  below(limit) {
    this.seed = (Math.imul(this.seed ^ (this.seed >>> 15), 0x2c1b3c6d) + 0x9e3779b9) | 0;
    return Math.floor(((Math.imul(this.seed, 0x85ebca6b) >>> 0) / 2 ** 32) * limit);
  }

  percent(chance) {
    return this.below(100) < chance;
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
