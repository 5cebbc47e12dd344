// Running the program, with its input and output.

import type { Documents } from "./documents";
import { baseName, byId } from "./dom";
import { ask, pause, type Takes } from "./server";

const POLL_MILLISECONDS = 40;

export class Runner {
  private current: AbortController | null = null;
  private readonly stop = byId<HTMLButtonElement>("stop");

  constructor(private readonly documents: Documents) {
    this.stop.onclick = () => this.current?.abort();
    for (const id of ["input", "arguments"]) {
      const field = byId<HTMLTextAreaElement>(id);
      field.value = sessionStorage.getItem(id) ?? "";
      field.oninput = () => sessionStorage.setItem(id, field.value);
    }
  }

  async run(file: string) {
    const own = new AbortController();
    const tell = (state: string, text: string) => {
      if (this.current !== own) return;
      Object.assign(byId("ending"), { className: state, textContent: text });
      this.stop.disabled = state !== "pending";
    };
    const [output, name] = [byId("output"), baseName(file)];
    this.current?.abort();
    this.current = own;
    output.replaceChildren();
    tell("pending", `Verifying ${name}…`);
    try {
      const input = byId<HTMLTextAreaElement>("input").value;
      const words = byId<HTMLTextAreaElement>("arguments").value.split("\n").filter(Boolean);
      const run = await ask("reserve", {});
      const answer = await this.start(file, { run, input, arguments: words }, own.signal);
      if (answer === "stopped") return tell("refuted", `${name} was stopped during verification.`);
      if (answer) {
        if (this.current === own) output.textContent = answer.refusal;
        return tell("refuted", `${name} was not run: only a proved program is.`);
      }
      tell("pending", `Running ${name}…`);
      while (this.current === own) {
        if (own.signal.aborted) await ask("stop", { run });
        const { text, status, stopped } = await ask("output", { run });
        if (text && this.current === own) {
          output.append(text);
          output.scrollTop = output.scrollHeight;
        }
        if (stopped !== undefined) return tell("refuted", `${name} was stopped: ${stopped}.`);
        if (status !== undefined)
          return tell(status ? "unknown" : "proved", `${name} ended with status ${status}.`);
        await pause(POLL_MILLISECONDS);
      }
    } catch (fault) {
      tell("refuted", `${name} was cut short: ${(fault as Error).message}.`);
    }
  }

  /** Gives null once the program runs. */
  private async start(file: string, details: Takes<"run">, signal: AbortSignal) {
    try {
      return await this.documents.ask("run", details, file, signal);
    } catch (fault) {
      if (!signal.aborted) throw fault;
      await ask("stop", { run: details.run });
      return "stopped";
    }
  }
}
