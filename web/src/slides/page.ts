/** Offers each page as slides. All the rest is loaded when someone asks for them. */

import { button } from "../shared/button.ts";
import { loadFailure } from "../shared/outdated.ts";
import { onEveryPage } from "../shared/pages.ts";
import { type Address, addressIn, lectureIn, START } from "./address.ts";
import { t } from "./messages.ts";
import type { Show } from "./show.ts";

let show: Show | undefined;

async function present(address: Address): Promise<void> {
  const loaded = await import("./show.ts").catch(() => undefined);
  document.querySelector(".kz-present + [data-load-failure]")?.remove();
  if (!loaded) {
    document.querySelector(".kz-present")?.after(loadFailure(() => present(address)));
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
    const opener = button(t("present"), () => void present(START), {
      icon: "slides",
      look: "quiet",
    });
    opener.classList.add("kz-present");
    lecture.prepend(opener);
  }
  followAddress();
});
