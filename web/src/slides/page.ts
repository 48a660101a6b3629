/** Offers each page as slides. All the rest is loaded when someone asks for them. */

import { button, relabel } from "../shared/button.ts";
import { onEveryPage } from "../shared/pages.ts";
import { type Address, addressIn, lectureIn, START } from "./address.ts";
import { t } from "./messages.ts";
import type { Show } from "./show.ts";

const LOOK = { icon: "slides", look: "quiet" } as const;

let show: Show | undefined;

async function present(address: Address): Promise<void> {
  const loaded = await import("./show.ts").catch(() => undefined);
  if (!loaded) {
    const opener = document.querySelector<HTMLButtonElement>(".kz-present");
    if (opener) relabel(opener, t("failed"), LOOK);
    return;
  }
  show ??= new loaded.Show();
  show.open(address);
}

function followAddress(): void {
  const address = addressIn(location.hash);
  if (address && lectureIn(document)) void present(address);
  else show?.close();
}

addEventListener("hashchange", followAddress);
onEveryPage(() => {
  const lecture = lectureIn(document);
  if (lecture && !lecture.querySelector(".kz-present")) {
    const opener = button(t("present"), () => void present(START), LOOK);
    opener.classList.add("kz-present");
    lecture.prepend(opener);
  }
  followAddress();
});
