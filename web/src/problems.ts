// The verdict on the open file as a whole, and the list of what is wrong in it.

import { badge, baseName, button, byId, counted, make, sentence } from "./dom";
import type { Editor } from "./editor";
import { isCondition } from "./margin";
import type { Location, Problem, State, Verdicts } from "./protocol";

interface Desk {
  editor: Editor;
  go(to: Location): unknown;
  explain(code: string): unknown;
}

/** A file may rest on hundreds of faults, and each is listed in its own. */
const MOST_RELATED = 5;

function inWords({ state, marks, unproved, complete }: Verdicts): string {
  if (state === "unchecked") return "Not checked";
  if (!complete) return "Proving";
  const total = marks.reduce((sum, mark) => sum + mark.conditions, 0);
  const all = counted(total, "condition");
  if (unproved > 0) return `${unproved} of ${all} ${state === "assumed" ? state : "not proved"}`;
  if (state === "assumed") return "Rests on an assumption";
  if (state !== "proved") return "Rests on what is not proved";
  return total ? `${all} proved` : "Nothing to prove";
}

export function showStatus(state: State, text: string) {
  byId("status").className = state;
  byId("status").replaceChildren(badge(state), text);
}

function entry(file: string, problem: Problem, { editor, go, explain }: Desk): HTMLElement {
  const [title = "", ...notes] = problem.message.split("\n");
  const text = isCondition(problem) ? title : [title, ...notes].join("; ");
  const main = button(
    "plain",
    () => go({ file, span: problem.span }),
    make("span", `line ${problem.severity}`, `Line ${editor.lineAt(problem.span[0])}`),
    make("span", "", ...sentence(text)),
  );
  const code = button("link code", () => explain(problem.code), problem.code);
  code.title = "What this means, and how to mend it";
  const related = problem.related.slice(0, MOST_RELATED).map(({ at, label }) => {
    if (at.file !== file) {
      return button("link elsewhere", () => go(at), ...sentence(`${baseName(at.file)}: ${label}`));
    }
    const clause = make("code", "", editor.view.state.sliceDoc(...at.span));
    return Object.assign(
      button("link clause", () => go(at), clause),
      { title: label },
    );
  });
  return make("div", "problem", main, code, ...related);
}

export function showProblems(file: string, verdicts: Verdicts, desk: Desk) {
  const { state, complete, problems } = verdicts;
  const errors = problems.filter((it) => it.severity === "error" && !isCondition(it)).length;
  if (state === "unchecked" && errors > 0) {
    showStatus(state, counted(errors, "error"));
    byId("status").classList.add("error");
  } else {
    showStatus(complete ? state : "pending", inWords(verdicts));
  }
  const inOrder = problems.toSorted((first, second) => first.span[0] - second.span[0]);
  byId("problems").replaceChildren(...inOrder.map((problem) => entry(file, problem, desk)));
}
