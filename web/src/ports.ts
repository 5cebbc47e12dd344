// Telling where a project's typing is, when it is served on another port than before. The browser
// keeps drafts apart by port, but shares cookies among all the ports of a host.

import { dismiss, notify } from "./notices";

/** The longest that browsers allow. */
const LIFE_SECONDS = 400 * 24 * 60 * 60;

export class Ports {
  private readonly prefix: string;
  private readonly own = location.port || "80";

  constructor(projectKey: string) {
    this.prefix = `drafts-${projectKey}-`;
  }

  record(hasDrafts: boolean) {
    const life = hasDrafts ? LIFE_SECONDS : 0;
    // biome-ignore lint/suspicious/noDocumentCookie: some browsers have no cookie store without HTTPS
    document.cookie = `${this.prefix}${this.own}=${this.own}; max-age=${life}; samesite=strict`;
  }

  tellOfOthers() {
    const cookies = document.cookie.split("; ").filter((cookie) => cookie.startsWith(this.prefix));
    const other = cookies.map((cookie) => cookie.split("=")[1]).find((port) => port !== this.own);
    if (!other) return;
    const text = `this project has unsaved text or lesson work that \`--port ${other}\` will show`;
    notify("port", text, { Dismiss: () => dismiss("port") });
  }
}
