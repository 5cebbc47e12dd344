// The open file: how its text stands to the disk, and questions about it.

import { baseName } from "./dom";
import { Drafts } from "./drafts";
import { dismiss, notify } from "./notices";
import type { Contents, Questions, Stored } from "./protocol";
import { ASK_AGAIN, ask, CONFLICT, type Gives, isRefusal, MISSING, type Takes } from "./server";

export interface Display {
  show(file: string, text: string, isReadOnly: boolean): void;
  /** It can be undone. */
  replace(text: string): void;
  /** A text, or whether it is saved, may have changed. */
  changed(): void;
}

export class Documents {
  file = "";
  readonly drafts: Drafts;
  /** Counts the changes, each of which outdates the answers before it. */
  private version = 0;
  private text = "";
  /** Nothing, if the file is gone. */
  private stored: Stored | null = null;
  private turns: Promise<unknown> = Promise.resolve();

  constructor(
    contents: Contents,
    private readonly display: Display,
  ) {
    this.drafts = new Drafts(contents, () => this.refresh());
  }

  get isInProject(): boolean {
    return this.file.startsWith("project/");
  }

  get isReadOnly(): boolean {
    return !this.isInProject && !this.file.startsWith("lesson/");
  }

  /** Gives a test of whether everything is still as it is now. */
  moment(): () => boolean {
    const version = this.version;
    return () => version === this.version;
  }

  ask<Name extends keyof Questions>(
    name: Name,
    details: Takes<Name>,
    file = this.file,
    signal?: AbortSignal,
  ) {
    return ask(name, { ...details, file }, { texts: () => this.texts(), signal });
  }

  /** Gives nothing if the answer is outdated when it comes. */
  async askNow<Name extends keyof Questions>(
    name: Name,
    details: Takes<Name>,
  ): Promise<Gives<Name> | undefined> {
    const [isCurrent, file] = [this.moment(), this.file];
    try {
      const answer = await ask(
        name,
        { ...details, file },
        { texts: () => this.texts(), isWanted: isCurrent },
      );
      return isCurrent() ? answer : undefined;
    } catch (fault) {
      if (isRefusal(fault, ASK_AGAIN)) return undefined;
      throw fault;
    }
  }

  edited(text: string) {
    if (text === this.text) return;
    this.text = text;
    const draft = this.drafts.all.get(this.file);
    this.rebase(draft ? draft.base : (this.stored?.stamp ?? null));
  }

  open(file: string): Promise<void> {
    return this.inTurn(async () => {
      if (file === this.file) return;
      const stored = await this.read(file);
      const text = this.drafts.all.get(file)?.text ?? stored?.text;
      if (text === undefined) throw new Error(`there is no \`${baseName(file)}\``);
      [this.file, this.stored, this.text] = [file, stored, text];
      this.display.show(file, text, this.isReadOnly);
      this.settle();
    });
  }

  /** Takes in what the disk or another tab has changed. */
  refresh(): Promise<void> {
    return this.inTurn(async () => {
      if (!this.file) return;
      this.stored = await this.read(this.file);
      this.text = this.drafts.all.get(this.file)?.text ?? this.stored?.text ?? this.text;
      this.display.replace(this.text);
      this.settle();
    });
  }

  save(): Promise<void> {
    return this.inTurn(async () => {
      const [file, draft] = [this.file, this.drafts.all.get(this.file)];
      if (!draft || !this.isInProject) return;
      try {
        this.stored = { text: draft.text, stamp: await ask("save", { file, ...draft }) };
        this.rebase(this.stored.stamp);
      } catch (fault) {
        if (!isRefusal(fault, CONFLICT)) throw fault;
        this.stored = await this.read(file);
        this.settle();
      }
    });
  }

  revert() {
    if (this.stored) this.display.replace(this.stored.text);
  }

  private texts(): Record<string, string> {
    const drafts = [...this.drafts.all].map(([file, { text }]) => [file, text]);
    return Object.fromEntries(this.isReadOnly ? drafts : [...drafts, [this.file, this.text]]);
  }

  private async read(file: string): Promise<Stored | null> {
    try {
      return await ask("open", { file });
    } catch (fault) {
      if (isRefusal(fault, MISSING)) return null;
      throw fault;
    }
  }

  /** Reads and saves take turns, so that none sees another half done. */
  private inTurn(work: () => Promise<void>): Promise<void> {
    const turn = this.turns.then(work, work);
    this.turns = turn;
    return turn;
  }

  private rebase(base: string | null) {
    this.drafts.keep(this.file, { text: this.text, base });
    this.settle();
  }

  private settle() {
    if (this.text === this.stored?.text) this.drafts.drop(this.file);
    const draft = this.drafts.all.get(this.file);
    const overwrite = () => {
      this.rebase(this.stored?.stamp ?? null);
      return this.save();
    };
    if (!this.stored) {
      notify("conflict", "this file is no longer on the disk", {
        "Save it again": overwrite,
        "Discard it": () => {
          this.drafts.drop(this.file);
          location.reload();
        },
      });
    } else if (this.isInProject && draft && draft.base !== this.stored.stamp) {
      notify("conflict", "this file has changed on disk since you began to edit it", {
        "Take the disk's text": () => this.revert(),
        "Overwrite it with mine": overwrite,
      });
    } else {
      dismiss("conflict");
    }
    this.version += 1;
    this.display.changed();
  }
}
