// The manual's Markdown as elements. Any HTML in it stays text.

import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { button, type Child, make } from "./dom";

const PLAIN = { paragraph: "p", strong: "strong", em: "em", blockquote: "blockquote" } as const;

function changes(listing: string): Child[] {
  const kinds: Record<string, "del" | "ins"> = { "-": "del", "+": "ins" };
  return listing.split(/^/m).map((line) => make(kinds[line.charAt(0)] ?? "span", "", line));
}

/** Scrolls to the heading that a link names after its `#`. */
export function reveal(panel: HTMLElement, anchor: string) {
  const anchorOf = ({ textContent }: Element) =>
    textContent
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  [...panel.querySelectorAll("h2, h3")].find((it) => anchorOf(it) === anchor)?.scrollIntoView();
}

/** `follow` gives what a link does, or nothing if it leads out of the manual. */
export function render(source: string, follow: (address: string) => (() => unknown) | null) {
  const all = (tokens: Token[]): Child[] => (tokens as MarkedToken[]).flatMap(one);
  const row = (tag: "th" | "td", cells: Tokens.TableCell[]) =>
    make("tr", "", ...cells.map((cell) => make(tag, "", ...all(cell.tokens))));

  function one(token: MarkedToken): Child | Child[] {
    switch (token.type) {
      case "paragraph":
      case "strong":
      case "em":
      case "blockquote":
        return make(PLAIN[token.type], "", ...all(token.tokens));
      case "heading":
        return make(token.depth === 1 ? "h2" : "h3", "", ...all(token.tokens));
      case "code":
        return make(
          "pre",
          "",
          ...(token.lang?.startsWith("diff") ? changes(token.text) : [token.text]),
        );
      case "codespan":
        return make("code", "", token.text);
      case "list":
        return make(
          token.ordered ? "ol" : "ul",
          "",
          ...token.items.map((item) => make("li", "", ...all(item.tokens))),
        );
      case "table":
        return make(
          "table",
          "",
          row("th", token.header),
          ...token.rows.map((cells) => row("td", cells)),
        );
      case "link": {
        const act = follow(token.href);
        return act ? button("link", act, ...all(token.tokens)) : all(token.tokens);
      }
      case "text":
        return token.tokens ? all(token.tokens) : token.text;
      case "escape":
        return token.text;
      case "html":
        return token.raw.startsWith("<!--") ? null : token.raw;
      case "space":
      case "def":
      case "image":
        return null;
      default:
        return token.raw;
    }
  }
  return make("article", "", ...all(Lexer.lex(source)));
}
