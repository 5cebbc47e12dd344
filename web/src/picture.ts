// How the units around the open one depend on each other.

import { draw, make, sign } from "./dom";
import { type Box, HEIGHT, layOut } from "./layout";
import type { State, Summary, Unit } from "./protocol";

/** More than these cannot be taken in at a glance. */
const MOST_UNITS = 16;

/**
 * Those that are tied to `file`, other than by sharing a unit of the library. It takes all that are
 * one step away, then two, and so on while there is room.
 */
function neighbourhood(file: string, summaries: Map<string, Summary>) {
  const nearest = new Set([file]);
  for (let ring = new Set(nearest); ring.size > 0; ) {
    const tied = [...summaries.values()].flatMap(({ unit }) => {
      if (ring.has(unit.file)) return unit.uses;
      return unit.uses.some((used) => ring.has(used) && summaries.has(used)) ? [unit.file] : [];
    });
    ring = new Set(tied.filter((other) => !nearest.has(other)));
    const room = MOST_UNITS - nearest.size;
    const isWhole = ring.size <= room;
    if (isWhole || nearest.size === 1)
      for (const near of [...ring].slice(0, room)) nearest.add(near);
    if (!isWhole) return { nearest, isWhole };
  }
  return { nearest, isWhole: true };
}

/** Room for the name, and for the kind with the longest state. */
function widthOf({ name, kind }: Unit): number {
  return Math.max(7.6 * name.length, 6.1 * (kind.length + 12)) + 54;
}

function arrow(route: Box[]): SVGElement {
  const legs = route.slice(1).map((to, index) => {
    const from = route[index] as Box;
    const lean = Math.max(-to.width / 3, Math.min(to.width / 3, (from.x - to.x) / 4));
    const [top, x] = [from.y + HEIGHT, to.x + lean];
    const curve = `M${from.x} ${top}C${from.x} ${top + 22} ${x} ${to.y - 28} ${x} ${to.y - 8}`;
    return to.unit ? `${curve}v7m-4 -6l4 6l4 -6` : `${curve}V${to.y + HEIGHT}`;
  });
  return draw("path", { class: "arrow", d: legs.join("") });
}

function node(
  unit: Unit,
  { x, y, width }: Box,
  state: State | "library",
  isOpen: boolean,
  open: () => unknown,
) {
  const element = draw(
    "g",
    {
      class: `node ${state}${isOpen ? " open" : ""}`,
      transform: `translate(${x - width / 2} ${y})`,
      "data-file": unit.file,
      tabindex: 0,
      role: "link",
      "aria-label": `${unit.kind} ${unit.name}, ${state}`,
    },
    draw("rect", { width, height: HEIGHT, rx: 10 }),
    draw("circle", { cx: 22, cy: HEIGHT / 2, r: 10 }),
    draw(
      "text",
      { class: "sign", x: 22, y: HEIGHT / 2 + 4 },
      state === "library" ? "L" : sign(state),
    ),
    draw("text", { class: "name", x: 42, y: 23 }, unit.name),
    draw("text", { class: "kind", x: 42, y: 39 }, `${unit.kind} · ${state}`),
  );
  element.onclick = open;
  element.onkeydown = ({ key }) => key !== "Enter" || open();
  return element;
}

export function picture(
  file: string,
  known: Summary[],
  open: (file: string) => unknown,
): Element[] {
  const summaries = new Map(known.map((summary) => [summary.unit.file, summary]));
  const { nearest, isWhole } = neighbourhood(file, summaries);
  const all = known.flatMap(({ unit, library }) => [unit, ...library]);
  const units = new Map(all.filter((it) => nearest.has(it.file)).map((it) => [it.file, it]));
  if (units.size === 0) return [];
  const { boxes, routes } = layOut(units, widthOf);
  const nodes = boxes.flatMap((box) => {
    if (!box.unit) return [];
    const own = box.unit.file;
    const state = summaries.get(own)?.state ?? (own.startsWith("library/") ? "library" : "pending");
    return node(box.unit, box, state, own === file, () => open(own));
  });
  const half = Math.max(...boxes.map(({ x, width }) => x + width / 2)) + 4;
  const height = Math.max(...boxes.map(({ y }) => y)) + HEIGHT + 8;
  const svg = draw(
    "svg",
    { viewBox: `${-half} -4 ${2 * half} ${height}`, width: 2 * half },
    ...routes.map(arrow),
    ...nodes,
  );
  svg.style.minWidth = `${1.2 * half}px`;
  const legend = make(
    "p",
    "aside",
    "An arrow leads to what a unit rests on. A client is proved against a contract, whatever the " +
      "state of its realization. Built-in types and the library's theories are left out.",
    !isWhole && " So are further units: open one to see its own neighbours.",
  );
  return [make("div", "picture", svg), legend];
}
