export type Catalogue<Key extends string> = Record<"tr" | "en", Record<Key, string>>;
export type Translate<Key extends string = string> = (
  key: Key,
  values?: Record<string, string | number>,
) => string;

/** Reads a catalogue of src/kodizi/messages/ in the page's language, or else in English. */
export function translator<Key extends string>(catalogue: Catalogue<Key>): Translate<Key> {
  return (key, values = {}) => {
    const texts = document.documentElement.lang.startsWith("tr") ? catalogue.tr : catalogue.en;
    return texts[key].replace(/\{\{|\}\}|\{(\w+)\}/g, (whole, name?: string) =>
      name ? String(values[name] ?? whole) : whole.charAt(0),
    );
  };
}
