// Starts the page, and gives its buttons and keys their meaning.

import { byId } from "./dom";
import { enableDivider, enableTheme, PANELS } from "./frame";
import { dismiss, notify } from "./notices";
import { ask, isRefusal, pause, Refusal, UNREACHABLE, WRONG_TOKEN } from "./server";
import { Workbench } from "./workbench";

const DISK_POLL_MILLISECONDS = 1000;

function complain(fault: unknown) {
  const text = fault instanceof Error ? fault.message : `${fault}`;
  if (isRefusal(fault, UNREACHABLE, WRONG_TOKEN)) notify("server", text);
  else notify("fault", text, { Dismiss: () => dismiss("fault") });
}

function bind(bench: Workbench) {
  byId("save").onclick = () => bench.documents.save();
  byId("format").onclick = () => bench.format();
  byId("run").onclick = () => bench.run();
  byId("new").onsubmit = async (event) => {
    event.preventDefault();
    const field = byId<HTMLInputElement>("new-name");
    await bench.create(field.value).then(() => byId<HTMLFormElement>("new").reset(), complain);
  };
  const onKey = (event: KeyboardEvent) => {
    const act = actionFor(event, bench);
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  };
  addEventListener("keydown", onKey, { capture: true });
}

function actionFor(event: KeyboardEvent, bench: Workbench): (() => void) | undefined {
  const { ctrlKey, metaKey, altKey, shiftKey, key, code } = event;
  const press = (id: string) => () => byId(id).click();
  if ((ctrlKey || metaKey) && !altKey && !shiftKey) {
    const find = () => byId<HTMLInputElement>("filter").select();
    return { s: press("save"), enter: press("run"), k: find }[key.toLowerCase()];
  }
  if (!altKey || ctrlKey || metaKey) return undefined;
  if (shiftKey) return code === "KeyF" ? press("format") : undefined;
  // On some of a Mac's keyboards, Alt and a digit is how `#` or `[` is typed.
  if (navigator.platform.startsWith("Mac") && /^[!-/:-~]$/.test(key)) return undefined;
  const digit = code.match(/^Digit(\d)$/)?.[1];
  if (digit === "0") return () => bench.editor.view.focus();
  const panel = PANELS[Number(digit) - 1];
  return panel && (() => bench.tabs.select(panel).focus());
}

async function followDisk(bench: Workbench, revision: number) {
  for (;;) {
    await pause(DISK_POLL_MILLISECONDS);
    try {
      const [last, now] = [revision, await ask("revision", {})];
      dismiss("server");
      revision = now;
      if (now !== last) await bench.followDisk();
    } catch (fault) {
      complain(fault);
    }
  }
}

async function start() {
  const revision = await ask("revision", {});
  const bench = new Workbench(await ask("contents", {}));
  bind(bench);
  await Promise.all([bench.start(), followDisk(bench, revision)]);
}

addEventListener("unhandledrejection", (event) => {
  complain(event.reason);
  if (event.reason instanceof Refusal) event.preventDefault();
});
enableTheme();
enableDivider();
start();
