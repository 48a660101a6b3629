/** kodizi/runtime/numbers.py, for answers that are checked before Python has loaded. */

const LONGEST = 40;

export class NumberError extends Error {
  constructor(
    readonly reason: "empty" | "long" | "text" | "ambiguous" | "zero_denominator",
    readonly values: Record<string, string | number> = {},
  ) {
    super(reason);
  }
}

/** `decimal` is the site's decimal sign. */
export function readNumber(text: string, decimal: string): number {
  const typed = text.trim();
  if (!typed) throw new NumberError("empty");
  if ([...typed].length > LONGEST) throw new NumberError("long", { most: LONGEST });
  const signs = typed.replace(/[−–]/g, "-").replace(/y[üu]zde|per ?cent/gi, "%");
  // Spaces may surround the site's own decimal sign. Around the other one, they make a list.
  const tight = signs.replace(new RegExp(`\\s*([/%+${decimal}-])\\s*`, "g"), "$1");
  const parts = /^([-+]?)(%?)([0-9.,]+)(?:\/([0-9.,]+))?(%?)$/.exec(tight);
  if (!parts || (parts[2] && parts[5])) throw new NumberError("text", { text: typed });
  let number = readDecimal(parts[3], typed, decimal);
  if (parts[4]) {
    const denominator = readDecimal(parts[4], typed, decimal);
    if (!denominator) throw new NumberError("zero_denominator");
    number /= denominator;
  }
  if (parts[2] || parts[5]) number /= 100;
  return parts[1] === "-" ? -number : number;
}

function readDecimal(digits: string, typed: string, decimal: string): number {
  // The site's own decimal sign is taken at its word. The other one may also group thousands.
  const other = decimal === "," ? "." : ",";
  if (new RegExp(`^[1-9]\\d{0,2}[${other}]\\d{3}$`).test(digits)) {
    const readings = {
      whole: digits.replace(other, ""),
      decimal: digits.replace(other, decimal).replace(/[.,]?0+$/, ""),
    };
    throw new NumberError("ambiguous", { text: digits, ...readings });
  }
  if (/^(\d+[.,]?\d*|[.,]\d+)$/.test(digits)) return Number(digits.replace(",", "."));
  for (const [group, point] of [".,", ",."]) {
    if (new RegExp(`^[1-9]\\d{0,2}([${group}]\\d{3})+([${point}]\\d+)?$`).test(digits)) {
      return Number(digits.replaceAll(group, "").replace(point, "."));
    }
  }
  throw new NumberError("text", { text: typed });
}
