// Times the way from a keystroke to the frame that shows its verdict. Each text is a new one.
//
// `npm run latency [-- FOLDER FILE STATEMENT]` types at the end of an assignment of an integer.

import { startSession } from "./session";

const ROUNDS = 15;
const EXAMPLES = [
  { file: "Counter_Realiz.rb", line: "C.Room := C.Room - 1;" },
  { file: "Square_Root.fa", line: "Root := Middle;" },
];

const [folder, file, line] = process.argv.slice(2);
const cases = file && line ? [{ file, line }] : EXAMPLES;
const { page, open, retype, sees, end } = await (folder
  ? startSession(folder, ["."])
  : startSession());

async function timeKey(key: string) {
  const timer = await page.evaluateHandle(() => {
    const status = document.getElementById("status") as HTMLElement;
    const verdict = new Promise<{ state: string; time: number }>((resolve) => {
      const wait = ({ timeStamp }: Event) => {
        const observer = new MutationObserver(() => {
          const state = status.className;
          if (state === "pending") return;
          observer.disconnect();
          requestAnimationFrame(() => resolve({ state, time: performance.now() - timeStamp }));
        });
        observer.observe(status, { attributes: true });
      };
      addEventListener("keydown", wait, { once: true, capture: true });
    });
    return { verdict };
  });
  await page.keyboard.press(key);
  return timer.evaluate(({ verdict }) => verdict);
}

for (const { file, line } of cases) {
  await open(file);
  const times = new Map<string, number[]>();
  const stem = line.slice(0, -1);
  for (let number = 1; number <= ROUNDS; number += 1) {
    for (const factor of ["1", "0"]) {
      await retype(stem, `${stem} + ${number} * ;`);
      await page.keyboard.press("ArrowLeft");
      await sees("#status.unchecked");
      await sees("body:not(.unsurveyed)");
      const { state, time } = await timeKey(factor);
      times.set(state, [...(times.get(state) ?? []), Math.round(time)]);
    }
  }
  for (const [state, all] of times) {
    all.sort((first, second) => first - second);
    console.log(`${file}, ${state}: median ${all[all.length >> 1]} ms, most ${all.at(-1)} ms`);
  }
}
await end();
