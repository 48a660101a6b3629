import { siteRoot } from "../site.ts";
import { WORKER } from "./names.ts";

// Only a reader who has saved the course has this worker.
if (navigator.serviceWorker?.controller?.scriptURL === siteRoot() + WORKER) {
  import("./upkeep.ts").then(({ keepUp }) => keepUp()).catch(() => {});
}
