// The state of each unit, which is worked out after the open file's, and the picture of them.

import type { Documents } from "./documents";
import { byId, folderOf } from "./dom";
import { picture } from "./picture";
import type { Summary } from "./protocol";

export class Survey {
  readonly summaries = new Map<string, Summary>();
  /** Those of the last survey, the open one first. */
  private files: string[] = [];
  private isDrawn = true;

  constructor(
    private readonly documents: Documents,
    private readonly open: (file: string) => unknown,
    private readonly progressed: () => void,
  ) {}

  /** Goes from the open file outward through `others`, until an edit outdates that. */
  async take(others: string[]) {
    const { file } = this.documents;
    const near = others.filter((other) => folderOf(other) === folderOf(file));
    const used = this.summaries.get(file)?.unit.uses.filter((other) => others.includes(other));
    this.files = [...new Set([file, ...(used ?? []), ...near, ...others])];
    for (let rest = this.files; rest.length > 0; ) {
      const found = await this.documents.askNow("summaries", { files: rest });
      if (!found) return;
      for (const [index, other] of rest.slice(0, found.length).entries()) {
        // A unit that cannot be read has no state, and says why when it is opened.
        const summary = found[index];
        if (summary) this.summaries.set(other, summary);
        else this.summaries.delete(other);
      }
      rest = rest.slice(found.length);
      this.isDrawn = false;
      this.progressed();
    }
    document.body.classList.remove("unsurveyed");
  }

  draw() {
    const [file] = this.files;
    if (this.isDrawn || !file) return;
    this.isDrawn = true;
    const known = this.files.flatMap((other) => this.summaries.get(other) ?? []);
    const panel = byId("components");
    const focused = panel.querySelector(".node:focus")?.getAttribute("data-file");
    panel.replaceChildren(...picture(file, known, this.open));
    panel.querySelector(".node.open")?.scrollIntoView({ block: "nearest", inline: "center" });
    const nodes = [...panel.querySelectorAll<SVGElement>(".node")];
    nodes.find(({ dataset }) => dataset.file === focused)?.focus();
  }
}
