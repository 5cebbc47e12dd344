// Verdicts in the editor: marks in the margin, underlines, and each failed condition under its line.

import { setDiagnostics } from "@codemirror/lint";
import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  GutterMarker,
  gutter,
  WidgetType,
} from "@codemirror/view";
import { badge, counted, make, sentence } from "./dom";
import type { Problem, State, Verdicts } from "./protocol";

/** More cards than this would bury the code. The list of problems has them all. */
const MOST_CARDS = 12;

class Sign extends GutterMarker {
  constructor(
    private readonly state: State,
    private readonly label: string,
  ) {
    super();
  }

  override eq(other: Sign) {
    return other.label === this.label;
  }

  override toDOM() {
    return badge(this.state, this.label);
  }
}

export function values(pairs: string[][]): HTMLElement {
  const chip = ([name, value]: string[]) =>
    make("code", "value", `${name} = `, make("b", "", `${value}`));
  return make("span", "values", ...pairs.map(chip));
}

class Card extends WidgetType {
  constructor(
    private readonly problem: Problem,
    private readonly clause: string,
  ) {
    super();
  }

  override eq(other: Card) {
    return other.problem.message === this.problem.message && other.clause === this.clause;
  }

  toDOM() {
    const [title = "", ...notes] = this.problem.message.split(/\n(?! {2})/);
    const note = (text: string) => {
      const [lead = "", ...lines] = text.split("\n  ");
      const pairs = lines.map((line) => line.split(/ = (.*)/s, 2));
      if (lead === "it fails with") return make("p", "", "It fails with ", values(pairs));
      return make("p", "aside", ...sentence([lead, lines.join("; ")].filter(Boolean).join(": ")));
    };
    const clause =
      this.clause !== "" && make("p", "", "The clause is ", make("code", "", this.clause));
    const heading = make("p", "title", ...sentence(title));
    return make(
      "div",
      "under",
      make("div", `card ${this.problem.severity}`, heading, clause, ...notes.map(note)),
    );
  }
}

type Shown = { signs: RangeSet<GutterMarker>; cards: DecorationSet };
const setShown = StateEffect.define<Shown>();

const shown = StateField.define<Shown>({
  create: () => ({ signs: RangeSet.empty, cards: Decoration.none }),
  update: ({ signs, cards }, { changes, effects }) =>
    effects.find((effect) => effect.is(setShown))?.value ?? {
      signs: signs.map(changes),
      cards: cards.map(changes),
    },
  provide: (field) => EditorView.decorations.from(field, ({ cards }) => cards),
});

export const margin: Extension = [
  shown,
  gutter({ class: "verdicts", markers: (view) => view.state.field(shown).signs }),
];

export function isCondition(problem: Problem): boolean {
  return problem.code.startsWith("V");
}

export function showVerdicts(view: EditorView, file: string, { marks, problems }: Verdicts) {
  const { doc } = view.state;
  const within = (offset: number) => Math.min(offset, doc.length);
  const signs = marks.map(({ span, state, conditions }) => {
    const label = conditions ? `${state}, with ${counted(conditions, "condition")}` : state;
    return new Sign(state, label).range(doc.lineAt(within(span[0])).from);
  });
  const cards = problems
    .filter(isCondition)
    .slice(0, MOST_CARDS)
    .map((problem) => {
      const at = problem.related.find((related) => related.at.file === file)?.at;
      const clause = at ? doc.sliceString(...at.span) : "";
      const card = Decoration.widget({ widget: new Card(problem, clause), block: true, side: 1 });
      return card.range(doc.lineAt(within(problem.span[0])).to);
    });
  const diagnostics = problems.map((problem) => {
    const lines = problem.message.split("\n", isCondition(problem) ? 1 : undefined);
    return {
      from: within(problem.span[0]),
      to: within(problem.span[1]),
      severity: problem.severity === "note" ? ("info" as const) : problem.severity,
      message: lines.join("\n"),
      renderMessage: () => make("div", "", ...lines.map((it) => make("div", "", ...sentence(it)))),
    };
  });
  view.dispatch(setDiagnostics(view.state, diagnostics), {
    effects: setShown.of({ signs: RangeSet.of(signs, true), cards: Decoration.set(cards, true) }),
  });
}
