// Unsaved texts, which the browser keeps through reloads and shares among its tabs.

import { dismiss, notify } from "./notices";
import { Ports } from "./ports";
import type { Contents } from "./protocol";

/** `base` is the stamp of the version that it started from. */
export type Draft = { text: string; base: string | null };

export class Drafts {
  readonly all = new Map<string, Draft>();
  private readonly prefix: string;
  private readonly unkept = new Set<string>();
  private readonly ports: Ports;

  constructor({ root, key }: Contents, changedElsewhere: () => void) {
    this.prefix = `draft ${JSON.stringify(root)} `;
    for (const stored of Object.keys(localStorage)) this.load(stored);
    this.ports = new Ports(key);
    this.ports.tellOfOthers();
    this.report();
    addEventListener("storage", ({ key }) => {
      if (key && this.load(key)) changedElsewhere();
    });
    addEventListener("beforeunload", (event) => {
      if (this.unkept.size > 0) event.preventDefault();
    });
  }

  private load(key: string): boolean {
    if (!key.startsWith(this.prefix)) return false;
    const [file, kept] = [key.slice(this.prefix.length), localStorage.getItem(key)];
    if (kept) this.all.set(file, JSON.parse(kept));
    else this.all.delete(file);
    return true;
  }

  keep(file: string, draft: Draft) {
    this.all.set(file, draft);
    try {
      localStorage.setItem(this.prefix + file, JSON.stringify(draft));
      this.unkept.delete(file);
    } catch {
      this.unkept.add(file);
    }
    this.report();
  }

  drop(file: string) {
    // One that is stored but not known here has just been typed in another tab.
    if (this.all.delete(file)) localStorage.removeItem(this.prefix + file);
    this.unkept.delete(file);
    this.report();
  }

  private report() {
    this.ports.record(this.all.size > 0);
    if (this.unkept.size === 0) dismiss("room");
    else notify("room", "the browser has no room to keep your typing, so save before you leave");
  }
}
