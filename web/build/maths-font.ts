/** Cuts STIX Two Math down to what formulas commonly need. Phones have no maths font. */

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { digest, type Output } from "./output.ts";

const FONT = "node_modules/@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff";
const CACHE = "node_modules/.cache/kodizi";

function range(first: string, last: string): string {
  const [from, to] = [first, last].map((letter) => letter.codePointAt(0) as number);
  return String.fromCodePoint(...Array.from({ length: to - from + 1 }, (_, step) => from + step));
}

// A browser draws a variable with one of Unicode's italic letters.
const LETTERS = [
  range(" ", "~"),
  "\u00a0\u2009çğıöşüâîÇĞİÖŞÜΓΔΘΛΞΠΣΦΨΩ",
  range("𝐴", "𝑧"),
  range("𝛼", "𝜛"),
  "ℎℓℕℤℚℝ𝔼ℙ𝟙",
  "±·×÷¬−∣∥‖…⋯′←→↔⇐⇒⇔⟹⟺↦∀∃∅∈∉∏∑∖∗∘√∝∞∧∨∩∪∫∼≈≠≡≤≥≺≻⪯⪰⊂⊆⊥⋅⌈⌉⌊⌋⟨⟩✓",
  "¯‾ˆ˜⏞⏟\u0302\u0303\u0305",
].join("");

/** The font that a site's build cuts down again, to the signs that its own formulas have. */
export const SITE_FONT = "maths.woff";

/**
 * As CSS, so that a sign which the font lacks does not fetch it in vain. Upright Latin letters are
 * left out, because Chromium looks for one behind each variable, though it draws the italic one.
 */
function unicodeRange(): string {
  const signs = [...LETTERS.replace(/[a-z]/gi, "")];
  const points = signs.map((sign) => sign.codePointAt(0) as number).sort((a, b) => a - b);
  const starts = points.filter((point) => !points.includes(point - 1));
  const ends = points.filter((point) => !points.includes(point + 1));
  const spans = starts.map((start, index) => [...new Set([start, ends[index]])]);
  return spans.map((span) => `U+${span.map((point) => point.toString(16)).join("-")}`).join(",");
}

/** Leaves the font, and its @font-face rules, where src/maths/maths.css looks for them. */
export async function cutMathsFont(output: Output): Promise<void> {
  const whole = readFileSync(FONT);
  const stamp = `${CACHE}/maths.digest`;
  const wanted = digest(whole, LETTERS, SITE_FONT);
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== wanted) {
    const { default: subset } = await import("subset-font");
    mkdirSync(CACHE, { recursive: true });
    for (const targetFormat of ["woff", "woff2"] as const) {
      const cut = await subset(whole, LETTERS, { targetFormat, noHinting: true, keepFeatures: [] });
      writeFileSync(`${CACHE}/maths.${targetFormat}`, cut);
    }
    writeFileSync(stamp, wanted);
  }
  writeFileSync(
    `${CACHE}/maths-faces.css`,
    `@font-face { font-family: "kodizi maths"; src: url("${SITE_FONT}"); font-display: swap }
     @font-face { font-family: "kodizi more maths"; src: url("./maths.woff2"); font-display: swap;
       unicode-range: ${unicodeRange()} }`,
  );
  output.inputs.add(FONT);
  output.files.set(SITE_FONT, readFileSync(`${CACHE}/maths.woff`));
}
