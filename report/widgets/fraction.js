// Exact numbers that are never negative.

const gcd = (a, b) => (b === 0n ? a : gcd(b, a % b));

export class Fraction {
  constructor(top, bottom) {
    const common = gcd(BigInt(top), BigInt(bottom));
    this.top = BigInt(top) / common;
    this.bottom = BigInt(bottom) / common;
  }

  /** Negative, zero or positive, as this is below, at or above the other. */
  compare(other) {
    return Number(this.top * other.bottom - other.top * this.bottom);
  }

  minus(other) {
    return new Fraction(this.top * other.bottom - other.top * this.bottom, this.bottom * other.bottom);
  }

  toNumber() {
    return Number(this.top) / Number(this.bottom);
  }

  toString() {
    return this.bottom === 1n ? `${this.top}` : `${this.top}/${this.bottom}`;
  }
}
