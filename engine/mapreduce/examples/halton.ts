/** Enough base-3 digits for any index below 2^31. */
const DIGITS = 21;

/**
 * How many of the Halton points numbered `offset + 1` to `offset + count` lie in the circle that the unit square holds.
 * The numbers must stay below 2^31.
 *
 * A point's x is its number's binary digits mirrored behind the point, and its y the same in base 3. Hadoop updates y
 * from one point to the next, so rounding errors build up; the same additions in the same order give the same count.
 */
export function pointsInsideCircle(offset: number, count: number): number {
  const digits = new Uint8Array(DIGITS);
  // weights[place + 1] is what one step of that digit adds to y.
  const weights = new Float64Array(DIGITS + 1).fill(1);
  let y = 0;
  for (let place = 0, rest = offset; place < DIGITS; place += 1, rest = Math.floor(rest / 3)) {
    const weight = (weights[place] ?? 0) / 3;
    weights[place + 1] = weight;
    digits[place] = rest % 3;
    y += (rest % 3) * weight;
  }

  let inside = 0;
  for (let index = offset + 1; index <= offset + count; index += 1) {
    let place = 0;
    for (; digits[place] === 2; place += 1) {
      digits[place] = 0;
      y = y + (weights[place + 1] ?? 0) - (weights[place] ?? 0);
    }
    digits[place] = (digits[place] ?? 0) + 1;
    y += weights[place + 1] ?? 0;

    const dx = mirrorBits(index) / 2 ** 32 - 0.5;
    const dy = y - 0.5;
    inside += Number(dx * dx + dy * dy <= 0.25);
  }
  return inside;
}

function mirrorBits(value: number): number {
  let bits = ((value >>> 1) & 0x55555555) | ((value & 0x55555555) << 1);
  bits = ((bits >>> 2) & 0x33333333) | ((bits & 0x33333333) << 2);
  bits = ((bits >>> 4) & 0x0f0f0f0f) | ((bits & 0x0f0f0f0f) << 4);
  bits = ((bits >>> 8) & 0x00ff00ff) | ((bits & 0x00ff00ff) << 8);
  return ((bits >>> 16) | (bits << 16)) >>> 0;
}
