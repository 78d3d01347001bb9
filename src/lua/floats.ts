// Floats as C's printf writes them: exact digits, with ties rounded to even.

const bits = new DataView(new ArrayBuffer(8));

/** `x` as mantissa * 2^exponent. */
function split(x: number): { mantissa: bigint; exponent: number } {
  bits.setFloat64(0, x);
  const biased = (bits.getUint16(0) >> 4) & 0x7ff;
  const fraction = bits.getBigUint64(0) & (2n ** 52n - 1n);
  if (biased === 0) return { mantissa: fraction, exponent: -1074 };
  return { mantissa: fraction | (2n ** 52n), exponent: biased - 1075 };
}

function divideToEven(top: bigint, bottom: bigint): bigint {
  const quotient = top / bottom;
  const twiceRest = (top % bottom) * 2n;
  return twiceRest > bottom || (twiceRest === bottom && quotient % 2n === 1n) ? quotient + 1n : quotient;
}

/** The digits of x * 10^power, rounded. */
function scaled(x: number, power: number): string {
  const { mantissa, exponent } = split(x);
  const top = (mantissa << BigInt(Math.max(exponent, 0))) * 10n ** BigInt(Math.max(power, 0));
  const bottom = (1n << BigInt(Math.max(-exponent, 0))) * 10n ** BigInt(Math.max(-power, 0));
  return divideToEven(top, bottom).toString();
}

function significant(x: number, count: number): { digits: string; exponent: number } {
  if (x === 0) return { digits: "0".repeat(count), exponent: 0 };
  const exponent = Number(x.toExponential(30).split("e")[1]);
  const digits = scaled(x, count - 1 - exponent);
  return digits.length > count ? { digits: digits.slice(0, count), exponent: exponent + 1 } : { digits, exponent };
}

function pointed(digits: string, decimals: number, keepPoint: boolean): string {
  const padded = digits.padStart(decimals + 1, "0");
  const whole = padded.length - decimals;
  return `${padded.slice(0, whole)}${decimals > 0 || keepPoint ? "." : ""}${padded.slice(whole)}`;
}

function powerOfTen(exponent: number): string {
  return `e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}

function general(x: number, count: number, keepZeros: boolean): string {
  const { digits, exponent } = significant(x, count);
  const plain = exponent >= -4 && exponent < count;
  const text = pointed(digits, plain ? count - 1 - exponent : count - 1, true);
  return (keepZeros ? text : text.replace(/\.?0*$/, "")) + (plain ? "" : powerOfTen(exponent));
}

function hexadecimal(x: number, precision: number | undefined, keepPoint: boolean): string {
  const { mantissa, exponent } = split(x);
  const decimals = precision ?? 13;
  const rounded = divideToEven(mantissa << BigInt(4 * decimals), 2n ** 52n);
  let text = pointed(rounded.toString(16), decimals, keepPoint);
  if (precision === undefined) text = text.replace(keepPoint ? /0*$/ : /\.?0*$/, "");
  const power = x === 0 ? 0 : exponent + 52;
  return `0x${text}p${power < 0 ? "" : "+"}${power}`;
}

export type FloatStyle = "a" | "e" | "f" | "g";

/** The magnitude of `value`, without a sign. `alternate` is printf's `#` flag. */
export function formatFloat(value: number, style: FloatStyle, precision?: number, alternate = false): string {
  const x = Math.abs(value);
  if (!Number.isFinite(x)) return Number.isNaN(x) ? "nan" : "inf";
  const decimals = precision ?? 6;
  switch (style) {
    case "a":
      return hexadecimal(x, precision, alternate);
    case "e": {
      const { digits, exponent } = significant(x, decimals + 1);
      return pointed(digits, decimals, alternate) + powerOfTen(exponent);
    }
    case "f":
      // `toFixed` is exact too, and much quicker, but it rounds a tie up.
      if (x < 1e21 && !alternate && (x * 2 ** (decimals + 1)) % 2 !== 1) return x.toFixed(decimals);
      return pointed(scaled(x, decimals), decimals, alternate);
    case "g":
      return general(x, Math.max(decimals, 1), alternate);
  }
}

export function isNegative(x: number): boolean {
  return x < 0 || Object.is(x, -0);
}

/** As `tostring` gives it. */
export function floatText(x: number): string {
  const shortest = String(x);
  const isPlain = shortest.length <= 14 && Math.abs(x) >= 1e-4 && Math.abs(x) < 1e14;
  const text = isPlain ? shortest : (isNegative(x) ? "-" : "") + formatFloat(x, "g", 14);
  return /[.en]/.test(text) ? text : `${text}.0`;
}
