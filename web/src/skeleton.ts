// The name and the first text of a new unit.

import { baseName, folderOf } from "./dom";

/** With no ending, it is a program. */
export function newFile(typed: string): string {
  const file = `project/${typed.trim()}`;
  if (!/^\p{L}[\p{L}\d_]*(\.(fa|co|en|rb|mt))?$/u.test(baseName(file))) {
    throw new Error(
      "a unit's name is a letter and then letters, digits or `_`; it may end in `.fa` (a program), " +
        "`.co` (a concept), `.en` (an enhancement), `.rb` (a realization) or `.mt` (a theory)",
    );
  }
  return baseName(file).includes(".") ? file : `${file}.fa`;
}

/** An enhancement or a realization is for a concept among `others` that lies beside it, if one does. */
export function skeleton(file: string, others: string[]): string {
  const [name, ending = ""] = baseName(file).split(".");
  const beside = others.find((it) => it.endsWith(".co") && folderOf(it) === folderOf(file));
  const concept = baseName(beside ?? "Stack_Template").split(".")[0];
  const heads: Record<string, string> = {
    fa: `Facility ${name};\n    Operation Main();\n    Procedure\n        Write_Line("Hello");\n    end Main;`,
    co: `Concept ${name};\n`,
    en: `Enhancement ${name} for ${concept};\n`,
    rb: `Realization ${name} for ${concept};\n`,
    mt: `Precis ${name};\n`,
  };
  return `${heads[ending]}\nend ${name};\n`;
}
