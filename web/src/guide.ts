// The lessons and the manual.

import { button, byId, make } from "./dom";
import { render, reveal } from "./markdown";
import type { Lesson } from "./protocol";
import { ask } from "./server";

const HELP = "workbench.md";
const MESSAGES = "messages.md";

/** The file that the learner mends. */
export function exercise({ files }: Lesson) {
  return files.find(({ solution }) => solution !== null) ?? files[0];
}

interface Desk {
  open(file: string): Promise<void>;
  replace(text: string): void;
  revert(): void;
}

export class Guide {
  private path = "";
  private home = HELP;

  constructor(
    private readonly lessons: Lesson[],
    private readonly desk: Desk,
  ) {}

  /** Shows the page that goes with a file, and tells whether that is a lesson newly begun. */
  accompany(file: string): boolean {
    const lesson = this.lessons.find(({ files }) => files.some((own) => own.file === file));
    const [last, home] = [this.home, lesson?.page ?? HELP];
    this.home = home;
    if (home !== last || !this.path) this.show(home);
    return home !== last && lesson !== undefined;
  }

  explain(code: string) {
    return this.display(MESSAGES, ask("explain", { code }));
  }

  private async show(path: string, anchor = "") {
    await this.display(path, ask("page", { path }));
    reveal(byId("guide"), anchor);
  }

  private async display(path: string, coming: Promise<string>) {
    this.path = path;
    const source = await coming;
    if (this.path !== path) return;
    const panel = byId("guide");
    const hadFocus = panel.contains(document.activeElement);
    panel.replaceChildren(
      make("div", "bar", ...this.actions(path)),
      render(source, (address) => this.link(path, address)),
    );
    panel.scrollTop = 0;
    if (hadFocus) panel.focus();
  }

  private actions(path: string): HTMLElement[] {
    if (path !== this.home) return [button("", () => this.show(this.home), "← Back")];
    const task = this.exerciseOf(path);
    if (!task) return [];
    const { file, solution } = task;
    const onTask = (label: string, act: () => void) =>
      button("", () => this.desk.open(file).then(act), label);
    const solve =
      solution === null ? [] : [onTask("Show the solution", () => this.desk.replace(solution))];
    return [onTask("Start over", () => this.desk.revert()), ...solve];
  }

  private exerciseOf(path: string) {
    const lesson = this.lessons.find(({ page }) => page === path);
    return lesson && exercise(lesson);
  }

  private link(from: string, address: string) {
    const { origin, pathname, hash } = new URL(address, `${location.origin}/docs/${from}`);
    const path = pathname.match(/^\/docs\/(.*\.md)$/)?.[1];
    if (origin !== location.origin || !path) return null;
    const task = this.exerciseOf(path);
    if (task && path !== this.home) return () => this.desk.open(task.file);
    return () => this.show(path, hash.slice(1));
  }
}
