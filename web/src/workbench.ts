// Joins the parts, and brings them up to date after each change.

import { EditorView } from "@codemirror/view";
import { assistance } from "./assistance";
import { Documents } from "./documents";
import { baseName, byId, folderOf, make } from "./dom";
import { Editor } from "./editor";
import { Tabs } from "./frame";
import { exercise, Guide } from "./guide";
import { Inspector } from "./inspector";
import { showVerdicts } from "./margin";
import { dismiss, notify } from "./notices";
import { showProblems, showStatus } from "./problems";
import type { Contents, Location, Verdicts } from "./protocol";
import { Runner } from "./runner";
import { ask, IMPOSSIBLE, isRefusal, pause } from "./server";
import { Sidebar } from "./sidebar";
import { newFile, skeleton } from "./skeleton";
import { Survey } from "./survey";
import { colour } from "./words";

/** The panels and the other units wait for this long a gap in the typing. */
const QUIET_MILLISECONDS = 150;

export class Workbench {
  readonly tabs = new Tabs();
  readonly editor: Editor = new Editor(() => [
    assistance(this.documents, (to) => this.go(to)),
    EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
      if (docChanged) this.documents.edited(state.doc.toString());
      else if (selectionSet) this.inspect();
    }),
  ]);
  readonly documents: Documents;
  private readonly sidebar = new Sidebar((file) => this.open(file));
  private readonly inspector: Inspector;
  private readonly runner: Runner;
  private readonly guide: Guide;
  private readonly survey: Survey;
  private library: string[] = [];

  constructor(private contents: Contents) {
    this.documents = new Documents(contents, {
      show: (file, text, isReadOnly) => {
        this.editor.show(file, text, isReadOnly);
        byId("problems").replaceChildren();
        sessionStorage.setItem("file", file);
        if (this.guide.accompany(file)) this.tabs.select("guide");
      },
      replace: (text) => this.editor.replace(text),
      changed: () => this.changed(),
    });
    this.inspector = new Inspector(this.documents, this.editor);
    this.runner = new Runner(this.documents);
    this.guide = new Guide(contents.lessons, {
      open: (file) => this.open(file),
      replace: (text) => this.editor.replace(text),
      revert: () => this.documents.revert(),
    });
    this.survey = new Survey(
      this.documents,
      (file) => this.open(file),
      () => {
        this.mark();
        this.draw();
      },
    );
    this.tabs.selected = () => {
      this.draw();
      return this.inspect();
    };
  }

  async start() {
    const { first, files, lessons } = this.contents;
    const last = sessionStorage.getItem("file");
    const isListed = last && (!last.startsWith("project/") || this.projectFiles().includes(last));
    const top = files.toSorted((one, other) => folderOf(one).length - folderOf(other).length);
    const own = first ?? top.find((file) => file.endsWith(".fa")) ?? top[0];
    const file = isListed ? last : (own ?? (lessons[0] && exercise(lessons[0])?.file));
    this.list();
    try {
      if (file) await this.open(file);
      else this.guide.accompany("");
    } finally {
      this.library = await ask("library", {});
      this.list();
    }
  }

  async followDisk() {
    this.contents = await ask("contents", {});
    if (!this.documents.isInProject)
      for (const file of this.contents.files) this.survey.summaries.delete(file);
    this.list();
    await this.documents.refresh();
  }

  async open(file: string) {
    await this.documents.open(file);
    this.editor.view.focus();
  }

  async create(name: string) {
    const file = newFile(name);
    await ask("save", { file, text: skeleton(file, this.contents.files), base: null });
    await this.followDisk();
    await this.open(file);
  }

  async format() {
    try {
      const edits = this.documents.isReadOnly ? [] : await this.documents.askNow("format", {});
      const changes = edits?.map(({ span: [from, to], text }) => ({ from, to, insert: text }));
      this.editor.view.dispatch({ changes });
    } catch (fault) {
      if (!isRefusal(fault, IMPOSSIBLE)) throw fault;
      notify("format", (fault as Error).message);
    }
  }

  /** The open facility, or else one that uses the open unit or lies beside it. */
  run() {
    const { file } = this.documents;
    const programs = this.companions().filter((other) => other.endsWith(".fa"));
    const user = programs.find((other) =>
      this.survey.summaries.get(other)?.unit.uses.includes(file),
    );
    const neighbour = programs.find((other) => folderOf(other) === folderOf(file));
    this.tabs.select("program");
    return this.runner.run(file.endsWith(".fa") ? file : (user ?? neighbour ?? file));
  }

  private async go({ file, span }: Location) {
    await this.open(file);
    this.editor.reveal(span);
  }

  /** A file that is gone is listed while it has a draft. */
  private projectFiles(): string[] {
    const drafted = [...this.documents.drafts.all.keys()].filter((file) =>
      file.startsWith("project/"),
    );
    return [...new Set([...this.contents.files, ...drafted])];
  }

  /** The files whose verdicts an edit of the open one may change. */
  private companions(): string[] {
    const { file, isInProject } = this.documents;
    const lessonFiles = this.contents.lessons.flatMap(({ files }) => files.map((own) => own.file));
    return isInProject
      ? this.projectFiles()
      : lessonFiles.filter((other) => folderOf(other) === folderOf(file));
  }

  private list() {
    const { root, lessons } = this.contents;
    this.sidebar.list(baseName(root) || root, this.projectFiles(), lessons, this.library);
    this.mark();
  }

  private mark() {
    this.sidebar.update(this.documents.file, this.survey.summaries, this.documents.drafts.all);
  }

  private changed() {
    this.review(this.documents.moment());
    const { file, isInProject, isReadOnly, drafts } = this.documents;
    const isUnsaved = isInProject && drafts.all.has(file);
    const remark = isReadOnly ? "read-only" : isUnsaved ? "unsaved" : "";
    byId("file").replaceChildren(baseName(file), make("small", "", remark));
    document.title = `${isUnsaved ? "• " : ""}${baseName(file)} · Resolvent`;
    byId<HTMLButtonElement>("save").disabled = !isUnsaved;
    for (const id of ["format", "run"]) byId<HTMLButtonElement>(id).disabled = isReadOnly;
    document.body.classList.add("unreviewed", "unsurveyed");
    dismiss("format");
    showStatus("pending", "Proving");
    this.inspector.setMarks(null);
    this.mark();
  }

  private async paint() {
    const { view } = this.editor;
    const words = await this.documents.askNow("words", {});
    if (words) view.dispatch({ effects: colour(view.state.doc, words) });
  }

  /** The verdicts come first, then the colours, and the rest only after a gap in the typing. */
  private async review(isCurrent: () => boolean) {
    let verdicts = await this.showNews(isCurrent);
    if (isCurrent()) this.paint();
    while (isCurrent() && !verdicts?.complete) verdicts = await this.showNews(isCurrent);
    await pause(QUIET_MILLISECONDS);
    if (!verdicts || !isCurrent()) return;
    this.inspector.setMarks(verdicts.marks);
    await this.inspect();
    if (isCurrent()) await this.survey.take(this.companions());
  }

  private async showNews(isCurrent: () => boolean): Promise<Verdicts | null | undefined> {
    const asked = this.documents.askNow("review", { offset: this.editor.cursor });
    const verdicts = await asked.catch((fault) => {
      if (isCurrent()) showStatus("unchecked", "Not checked");
      throw fault;
    });
    if (!verdicts) return verdicts;
    dismiss("fault");
    showVerdicts(this.editor.view, this.documents.file, verdicts);
    showProblems(this.documents.file, verdicts, {
      editor: this.editor,
      go: (to) => this.go(to),
      explain: async (code) => {
        await this.guide.explain(code);
        this.tabs.select("guide");
        byId("guide").focus();
      },
    });
    document.body.classList.remove("unreviewed");
    return verdicts;
  }

  private async inspect() {
    if (["table", "conditions"].includes(this.tabs.current)) await this.inspector.followCursor();
  }

  private draw() {
    if (this.tabs.current === "components") this.survey.draw();
  }
}
