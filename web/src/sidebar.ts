// The list of lessons, and of the project's and the library's units.

import { badge, baseName, button, byId, folderOf, make } from "./dom";
import { exercise } from "./guide";
import type { Lesson, Summary } from "./protocol";

/** It opens `file`, and has the worst state among `parts`. */
type Entry = {
  file: string;
  parts: string[];
  element: HTMLButtonElement;
  mark: HTMLElement;
  /** What it shows now, so that a keystroke touches only the entries that change. */
  look?: string;
};

/** A list with fewer files than this starts unfolded. */
const FEW = 12;

const inOrder = new Intl.Collator("en", { numeric: true }).compare;

const WORST_FIRST = ["unchecked", "refuted", "unknown", "pending", "assumed", "proved"] as const;

/** Opens the groups around it, and gives those that were closed. */
function unfold(element: Element): HTMLDetailsElement[] {
  const closed = element.closest<HTMLDetailsElement>("details:not([open])");
  if (!closed) return [];
  closed.open = true;
  return [closed, ...unfold(closed)];
}

export class Sidebar {
  private entries: Entry[] = [];
  private readonly unfoldedBySearch: HTMLDetailsElement[] = [];
  private listed = "";
  private current = "";
  private readonly filter = byId<HTMLInputElement>("filter");

  constructor(private readonly open: (file: string) => unknown) {
    this.filter.oninput = () => this.narrow();
    this.filter.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.entries.find(({ element }) => !element.hidden)?.element.click();
    };
    byId("units").parentElement?.addEventListener("keydown", (event) => this.step(event));
  }

  list(title: string, files: string[], lessons: Lesson[], library: string[]) {
    const listed = JSON.stringify([files, library]);
    if (listed === this.listed) return;
    [this.listed, this.entries, this.current] = [listed, [], ""];
    const lessonEntries = lessons.flatMap((lesson) => {
      const task = exercise(lesson);
      if (!task) return [];
      const parts = lesson.files.map(({ file }) => file);
      const main = this.entry(task.file, lesson.title, parts);
      return make(
        "div",
        "lesson",
        main,
        ...(parts.length > 1 ? parts.map((file) => this.entry(file)) : []),
      );
    });
    const sections = [
      this.group(title, true, this.byFolder(files, "project/")),
      this.group("Lessons", files.length < FEW, lessonEntries),
      this.group("Library", false, this.byFolder(library, "library/")),
    ];
    byId("units").replaceChildren(...sections);
    this.narrow();
  }

  update(current: string, summaries: Map<string, Summary>, unsaved: Map<string, unknown>) {
    for (const entry of this.entries) {
      const { file, parts, element, mark } = entry;
      const states = parts.map((part) => summaries.get(part)?.state);
      const state = !states.includes(undefined) && WORST_FIRST.find((it) => states.includes(it));
      const isOpen = file === current && parts.length === 1;
      const isUnsaved = file.startsWith("project/") && unsaved.has(file);
      const look = `${state} ${isOpen} ${isUnsaved}`;
      if (look !== entry.look) {
        entry.look = look;
        element.ariaCurrent = isOpen ? "page" : null;
        element.classList.toggle("unsaved", isUnsaved);
        mark.replaceChildren(state ? badge(state) : "");
      }
      if (file === current && current !== this.current) {
        unfold(element);
        element.scrollIntoView({ block: "nearest" });
      }
    }
    this.current = current;
  }

  private entry(file: string, label = baseName(file), parts = [file]): HTMLElement {
    const mark = make("span", "mark");
    const element = button(
      "plain unit",
      () => this.choose(file),
      mark,
      make("span", "label", label),
    );
    element.title = file.slice(file.indexOf("/") + 1);
    this.entries.push({ file, parts, element, mark });
    return element;
  }

  private choose(file: string) {
    if (this.filter.value) {
      [this.filter.value, this.current] = ["", ""];
      this.narrow();
    }
    return this.open(file);
  }

  private group(title: string, isOpen: boolean, children: HTMLElement[]): HTMLElement {
    return Object.assign(make("details", "", make("summary", "", title), ...children), {
      open: isOpen,
    });
  }

  private byFolder(files: string[], top: string): HTMLElement[] {
    return [...new Set(files.map(folderOf))].sort(inOrder).flatMap((folder) => {
      const own = files.filter((file) => folderOf(file) === folder).sort(inOrder);
      const entries = own.map((file) => this.entry(file));
      const title = folder.slice(top.length, -1).replace(/^stdlib\//, "");
      return folder === top ? entries : this.group(title, files.length < FEW, entries);
    });
  }

  /** A search unfolds the groups that it finds anything in, for as long as it lasts. */
  private narrow() {
    const sought = this.filter.value.toLowerCase();
    for (const group of this.unfoldedBySearch.splice(0)) group.open = false;
    for (const { element } of this.entries) {
      const words = `${element.title} ${element.lastChild?.textContent}`.toLowerCase();
      element.hidden = !words.includes(sought);
      if (sought && !element.hidden) this.unfoldedBySearch.push(...unfold(element));
    }
  }

  private step(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    const all = [this.filter, ...byId("units").querySelectorAll<HTMLElement>("summary, button")];
    const stops = all.filter((stop) => stop.checkVisibility());
    stops[stops.indexOf(event.target as HTMLElement) + by]?.focus();
    event.preventDefault();
  }
}
