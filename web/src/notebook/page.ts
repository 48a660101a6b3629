/** A notebook's own buttons: running all of it, and downloading it with the reader's edits. */

import type CellElement from "../cell/element.ts";
import { t } from "../session/messages.ts";
import { button } from "../shared/button.ts";
import { loadFailure } from "../shared/outdated.ts";
import { onEveryPage } from "../shared/pages.ts";
import { offerFile } from "../work/files.ts";

function addButtons(): void {
  const link = document.querySelector<HTMLAnchorElement>("article a.kz-download[data-cells]");
  const cells = [...document.querySelectorAll<CellElement>("article kodizi-cell[data-session]")];
  if (!link || !cells.length || link.nextElementSibling) return;
  const runAll = () => cells[0].seat?.session.runAll({ fromTop: true });
  link.after(button(t("run_all"), runAll, { icon: "play" }));
  link.addEventListener("click", (event) => {
    if (cells.every(({ code, original }) => code === original)) return;
    event.preventDefault();
    event.stopPropagation();
    download(link, cells);
  });
}

async function download(link: HTMLAnchorElement, cells: CellElement[]): Promise<void> {
  link.parentElement?.querySelector("[data-load-failure]")?.remove();
  try {
    const notebook = await (await fetch(link.href)).json();
    // The copy may begin with a cell of its own, which unpacks the course's files.
    const added = notebook.cells.length - Number(link.dataset.cells);
    for (const { seat, code, original } of cells) {
      if (!seat || code === original) continue;
      notebook.cells[added + seat.membership.position - 1].source = code;
    }
    const name = decodeURIComponent(link.pathname.replace(/^.*\//, ""));
    offerFile(name, "application/x-ipynb+json", JSON.stringify(notebook, null, 1));
  } catch {
    link.parentElement?.append(loadFailure(() => download(link, cells)));
  }
}

customElements.whenDefined("kodizi-cell").then(() => onEveryPage(addButtons));
