// The workbench as a user works with it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { startSession } from "./session";

const { page, folder, faults, sees, open, retype, restart, end } = await startSession();
const tab = (name: string) => page.getByRole("tab", { name }).click();
const onDisk = (name: string) => readFileSync(join(folder, name), "utf8");
const port = () => new URL(page.url()).port;

async function firstFreePort(from: number): Promise<number> {
  const server = createServer().listen(from, "127.0.0.1");
  try {
    await once(server, "listening");
  } catch {
    return firstFreePort(from + 1);
  }
  await once(server.close(), "close");
  return from;
}

afterEach(() => assert.deepEqual(faults.splice(0), []));
after(end);

test("an example is broken, refuted, mended, proved and run", async () => {
  await open("Square_Root.fa");
  await sees(".verdicts .proved");
  const display = await page.locator(".cm-editor").evaluate((it) => getComputedStyle(it).display);
  assert.equal(display, "flex", "the policy lets the editor have its styles");
  await retype("Root := Middle;", "Root := Middle + 1;");
  await sees(".verdicts .refuted");
  await sees(".card .value", /N = \d+/);
  await sees("#table .obligation.refuted");
  await tab("Conditions");
  await sees(".condition.refuted .goal", "Root");
  await sees(".condition.refuted li", "N");
  await page.keyboard.press("Control+Enter");
  await sees("#ending", "was not run");

  await retype("Root := Middle + 1;", "Root := Middle;");
  await sees("#status.proved");
  assert.equal(await page.locator(".card, .verdicts .refuted").count(), 0);
  await page.keyboard.press("Control+Enter");
  await sees("#ending", "status 0");
  assert.equal(await page.locator("#output").textContent(), "45\n3037000499\n");
});

test("the picture shows which component is wrong", async () => {
  await open("Counter_Realiz.rb");
  await tab("Components");
  await retype("C.Room := C.Room - 1;", "C.Room := C.Room - 2;");
  await sees(".node.refuted", "Counter_Realiz");
  await sees(".node.proved", "Main");
  assert.equal(await page.locator(".arrow").count(), 2);
  await page.keyboard.press("Control+z");
  await sees(".node.proved", "Counter_Realiz");
  await page.locator(".node", { hasText: "Counter_Template" }).click();
  await sees("#file", "Counter_Template.co");
});

test("typing outlasts a reload, and a save overwrites no change on disk", async () => {
  await open("Euclid.fa");
  const original = onDisk("Euclid.fa");
  await page.keyboard.press("Control+Home");
  await page.keyboard.insertText("-- mine\n");
  await page.reload();
  await sees(".cm-line", "-- mine");
  await page.keyboard.press("Control+s");
  await sees("#save:disabled");
  assert.equal(onDisk("Euclid.fa"), `-- mine\n${original}`);

  writeFileSync(join(folder, "Euclid.fa"), `-- first\n${original}`);
  await retype("-- first", "-- second");
  writeFileSync(join(folder, "Euclid.fa"), `-- theirs\n${original}`);
  await page.keyboard.press("Control+s");
  await sees(".notice", "changed on disk");
  assert.equal(onDisk("Euclid.fa"), `-- theirs\n${original}`);
  await page.getByRole("button", { name: "Overwrite it with mine" }).click();
  await sees("#save:disabled");
  assert.equal(onDisk("Euclid.fa"), `-- second\n${original}`);
});

test("typing outlasts the server, and reaches a second tab", async () => {
  const address = await restart(async () => {
    await retype("-- second", "-- while it was down");
    await sees(".notice", "does not answer");
    return ["--port", port()];
  });
  const other = await page.context().newPage();
  await other.goto(address);
  await other.locator(".unit.unsaved", { hasText: "Euclid.fa" }).click();
  await other.locator(".cm-line", { hasText: "-- while it was down" }).waitFor();
  await page.goto(address);
  await page.locator(".notice").waitFor({ state: "detached" });
  await other.keyboard.type("-- from the other tab\n");
  await sees(".cm-line", "-- from the other tab");
  await other.close();
  await page.keyboard.press("Control+s");
  await sees("#save:disabled");
  assert.match(onDisk("Euclid.fa"), /^-- from the other tab\n-- while it was down\n/);
});

test("typing is under port 7365 if that is free, and another port leads back to it", async () => {
  let usual = 0;
  const restartAsUsual = async () => {
    usual = await firstFreePort(7365);
    return [];
  };
  await page.goto(await restart(restartAsUsual));
  assert.equal(port(), `${usual}`);
  await open("Euclid.fa");
  await retype("-- from the other tab", "-- on the usual port");
  await page.goto(await restart(async () => ["--port", `${await firstFreePort(usual + 50)}`]));
  await sees(".notice", `--port ${usual}`);
  await page.goto(await restart(async () => ["--port", `${usual}`]));
  await open("Euclid.fa");
  await sees(".cm-line", "-- on the usual port");
  assert.equal(await page.locator(".notice").count(), 0);
  await page.keyboard.press("Control+s");
  await sees("#save:disabled");
});

test("Format says why it leaves a file that does not parse", async () => {
  await retype("-- on the usual port", "on the usual port");
  await page.locator("#format").click();
  await sees(".notice", "syntax errors");
  await retype("on the usual port", "-- on the usual port");
  await page.locator(".notice").waitFor({ state: "detached" });
});

test("on a Mac, Alt and a digit goes to a tab, unless it types a sign of the language", async () => {
  const selectedAfter = async (key: string, code: string) => {
    await page.locator(".cm-content").dispatchEvent("keydown", { key, code, altKey: true });
    return page.getByRole("tab", { selected: true }).innerText();
  };
  await page.evaluate(
    () => Object.defineProperty(navigator, "platform", { value: "MacIntel" }) && 0,
  );
  assert.equal(await selectedAfter("∞", "Digit5"), "Program");
  assert.equal(await selectedAfter("#", "Digit3"), "Program");
  assert.equal(await selectedAfter("£", "Digit3"), "Conditions");
  await page.reload();
  await sees("#status.proved");
});

test("Stop does not wait for the verification", async () => {
  await page.route(
    "**/api",
    (route) => route.request().postDataJSON().ask === "run" || route.continue(),
  );
  await page.locator("#run").click();
  await page.locator("#stop").click();
  await sees("#ending", "stopped during verification");
  await page.unroute("**/api");
});

test("a file that is deleted can be saved again", async () => {
  const text = onDisk("Euclid.fa");
  rmSync(join(folder, "Euclid.fa"));
  await page.getByRole("button", { name: "Save it again" }).click();
  await page.locator(".notice").waitFor({ state: "detached" });
  assert.equal(onDisk("Euclid.fa"), text);
});

test("a new program reads its input, its markup stays text, and Stop ends it", async () => {
  const markup = "<img src=x onerror=alert(1)><b>é</b>";
  await page.locator("#new-name").fill("my echo");
  await page.keyboard.press("Enter");
  await sees(".notice", "letters, digits");
  await page.locator("#new-name").fill("tools/Echo");
  await page.keyboard.press("Enter");
  await retype(
    'Write_Line("Hello");',
    `Var S: Char_Str; Var I: Integer; Read(S); Write_Line(S);
    While I < Max_Int() decreasing max_int - I; do I := I + 1; end;`,
  );
  await tab("Program");
  await page.locator("#input").fill(markup);
  await page.locator("#run").click();
  await sees("#output", markup);
  assert.equal(await page.locator("#output *").count(), 0);
  await page.locator("#stop").click();
  await sees("#ending", "you asked for that");
});

test("a name leads into the library, which cannot be edited", async () => {
  await open("Echo.fa");
  await page.locator(".word-operation", { hasText: "Max_Int" }).click();
  await page.keyboard.press("F12");
  await sees("#file", "Integer_Template.co");
  await page.keyboard.type("xyzzy");
  assert.equal(await page.locator(".cm-line", { hasText: "xyzzy" }).count(), 0);
  await open("stack/Array_Realiz.rb");
  await sees("#status.proved", "conditions proved");
});

test("by keyboard, a code leads to its page, and an assumption to its file", async () => {
  const theory = "Precis Trust; Definition F(n: Z): Z; Axiom Up: F(1) > 0; end Trust;";
  const procedure = "Operation P(); Procedure Confirm F(1) > 0; end P;";
  writeFileSync(join(folder, "Trust.mt"), theory);
  writeFileSync(join(folder, "Client.fa"), `Facility Client; uses Trust;\n${procedure}\nend;`);
  await open("Client.fa");
  await sees("#status.assumed", "Rests on an assumption");
  await sees(".verdicts .assumed");
  for (const key of ["Escape", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await sees("#guide:focus h2", "V0020: assumption");
  await sees("#guide del", "Presume");
  for (const key of ["Alt+0", "Escape", "Tab", "Tab", "Tab", "Enter"])
    await page.keyboard.press(key);
  await sees("#file", "Trust.mt");
});

test("the picture of a large project keeps to the nearest units", async () => {
  for (let number = 0; number < 40; number += 1) {
    const text = `Precis Link_${number}; ${number ? `uses Link_${number - 1};` : ""} end;`;
    writeFileSync(join(folder, `Link_${number}.mt`), text);
  }
  await open("Link_39.mt");
  await page.keyboard.press("Alt+4");
  await sees(".node.proved", "Link_24");
  await sees("#components", "further units");
  assert.equal(await page.locator(".node").count(), 16);
});

test("each lesson starts unproved, and its solution is proved and runs", async () => {
  await page.locator("summary", { hasText: "Lessons" }).click();
  const lessons = await page.locator(".lesson > :first-child").all();
  assert.ok(lessons.length >= 8);
  for (const lesson of lessons) {
    await lesson.click();
    await sees("#guide h2", await lesson.locator(".label").innerText());
    await lesson.locator(".refuted, .unknown, .unchecked").waitFor();
    await page.getByRole("button", { name: "Show the solution" }).click();
    await lesson.locator(".proved").waitFor();
    await page.locator("#run").click();
    await sees("#ending", "status 0");
  }
});

test("a wrong token is explained", async () => {
  await page.goto(`${page.url()}#wrong`);
  await sees(".notice", "token is wrong");
});
