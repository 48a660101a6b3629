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

/** Leaves the font where src/maths/maths.css looks for it. */
export async function cutMathsFont(output: Output): Promise<void> {
  const whole = readFileSync(FONT);
  const stamp = `${CACHE}/maths.digest`;
  const wanted = digest(whole, LETTERS);
  output.inputs.add(FONT);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  const { default: subset } = await import("subset-font");
  const cut = await subset(whole, LETTERS, {
    targetFormat: "woff2",
    noHinting: true,
    keepFeatures: [],
  });
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(`${CACHE}/maths.woff2`, cut);
  writeFileSync(stamp, wanted);
}
