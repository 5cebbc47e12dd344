// Asking the server.

import type { Questions } from "./protocol";

export type Takes<Name extends keyof Questions> = Questions[Name][0];
export type Gives<Name extends keyof Questions> = Questions[Name][1];

export const UNREACHABLE = 0;
export const WRONG_TOKEN = 401;
export const MISSING = 404;
export const CONFLICT = 409;
export const IMPOSSIBLE = 422;
export const ASK_AGAIN = 503;

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function isRefusal(fault: unknown, ...statuses: number[]): boolean {
  return fault instanceof Refusal && statuses.includes(fault.status);
}

// The token leaves the address bar, where it could be seen or bookmarked.
let token = sessionStorage.getItem("token") ?? "";
function takeToken() {
  if (!location.hash) return;
  token = location.hash.slice(1);
  sessionStorage.setItem("token", token);
  history.replaceState(null, "", "/");
}
takeToken();
addEventListener("hashchange", () => {
  takeToken();
  location.reload();
});

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

type Circumstances = {
  texts?: () => Record<string, string>;
  isWanted?: () => boolean;
  /** Gives up waiting for the answer. */
  signal?: AbortSignal | undefined;
};

/** If an edit cancels the work, it asks again with the texts as they are then, while `isWanted`. */
export async function ask<Name extends keyof Questions>(
  name: Name,
  details: Takes<Name> & { file?: string },
  { texts = () => ({}), isWanted = () => true, signal }: Circumstances = {},
): Promise<Gives<Name>> {
  for (let wait = 5; ; wait = Math.min(2 * wait, 1000)) {
    const response = await fetch("/api", {
      method: "POST",
      signal: signal ?? null,
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify({ ask: name, ...details, texts: texts() }),
    }).catch(() => {
      throw new Refusal(UNREACHABLE, "the server does not answer; start `resolvent serve` again");
    });
    if (response.ok) return response.json();
    const cause = await response.text();
    if (response.status !== ASK_AGAIN || !isWanted()) throw new Refusal(response.status, cause);
    await pause(wait);
  }
}
