/** What MDN's data says of the oldest supported browsers. */

import data from "@mdn/browser-compat-data" with { type: "json" };
import type { CompatData, Identifier } from "@mdn/browser-compat-data";
import { OLDEST } from "../browsers.ts";

export const DATA = data as unknown as CompatData;

export function child(group: Identifier | undefined, name: string): Identifier | undefined {
  return group && Object.hasOwn(group, name) ? group[name] : undefined;
}

/** Names those that lack `feature`. */
export function lackedBy(feature: Identifier | undefined): string {
  const support = feature?.__compat?.support;
  if (!support) return "";
  const browsers = Object.entries({ ...OLDEST, safari_ios: OLDEST.safari });
  return browsers
    .filter(([browser, oldest]) => {
      const statements = [support[browser as keyof typeof support] ?? []].flat();
      return !statements.some(
        ({ version_added: added, version_removed: removed, prefix, alternative_name, flags }) =>
          added &&
          !(prefix || alternative_name || flags) &&
          Number.parseFloat(added.replace("≤", "")) <= Number(oldest) &&
          !(removed && Number.parseFloat(removed) <= Number(oldest)),
      );
    })
    .map((browser) => browser.join(" "))
    .join(", ");
}
