// What the server in compiler/web is asked, and what it answers.

/** Offsets into the editor's text. */
export type Span = [from: number, to: number];
export type Verdict = "proved" | "assumed" | "unknown" | "refuted";
export type State = Verdict | "pending" | "unchecked";

/** A file is named `project/PATH`, `library/PATH` or `lesson/LESSON/FILE`. */
export type Location = { file: string; span: Span };
export type Lesson = {
  title: string;
  page: string;
  files: { file: string; solution: string | null }[];
};
export type Contents = {
  root: string;
  /** Stands for `root` where that should not be told. */
  key: string;
  first: string | null;
  files: string[];
  lessons: Lesson[];
};
export type Stored = { text: string; stamp: string };

export type Mark = { span: Span; state: State; conditions: number };
export type Problem = {
  span: Span;
  severity: "error" | "warning" | "note";
  code: string;
  /** A title, and then any values, givens and hint on lines of their own. */
  message: string;
  related: { at: Location; label: string }[];
};
export type Verdicts = {
  state: State;
  complete: boolean;
  /** How many of the file's own conditions are not proved. */
  unproved: number;
  marks: Mark[];
  problems: Problem[];
};

export type Row = {
  code: string | null;
  own_line: number | null;
  depth: number;
  path: string[];
  facts: string[];
  obligations: number[];
};
export type Condition = {
  kind: string;
  claim: string;
  goal: string | null;
  givens: string[];
  typing: string[];
  own_line: number | null;
  verdict: Verdict;
  counterexample: Record<string, string> | null;
};
export type Reasoning = { title: string; rows: Row[]; conditions: Condition[] };

export type Unit = { file: string; kind: string; name: string; uses: string[] };
/** `library` has those of the library's units that it uses. */
export type Summary = { unit: Unit; state: State; library: Unit[] };

type At = { offset: number };
type Nothing = Record<never, never>;
type Completion = { name: string; detail: string | null; statement: string | null };

/** Each with what it takes and what it gives. */
export type Questions = {
  contents: [Nothing, Contents];
  library: [Nothing, string[]];
  revision: [Nothing, number];
  page: [{ path: string }, string];
  explain: [{ code: string }, string];
  open: [Nothing, Stored];
  save: [{ text: string; base: string | null }, string];
  words: [Nothing, [Span, string][]];
  review: [At, Verdicts | null];
  reasoning: [At, Reasoning[]];
  /** Of as many of the files as there is time for, and at least the first. */
  summaries: [{ files: string[] }, (Summary | null)[]];
  hover: [At, { span: Span; declaration: string | null; facts: string[] | null } | null];
  complete: [At, Completion[]];
  definition: [At, Location | null];
  format: [Nothing, { span: Span; text: string }[]];
  /** The number of the next run. */
  reserve: [Nothing, number];
  run: [{ run: number; input: string; arguments: string[] }, { refusal: string } | null];
  output: [{ run: number }, { text: string; status?: number; stopped?: string }];
  stop: [{ run: number }, null];
};
