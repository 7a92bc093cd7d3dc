// A statement's Markdown as elements. Its HTML stays text, and its links and pictures are not followed.

import katex from "katex";
import type { Nodes, Parents } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { mathFromMarkdown } from "mdast-util-math";
import { gfmTable } from "micromark-extension-gfm-table";
import { math } from "micromark-extension-math";
import { type ComponentChildren, h, render } from "preact";

const TAGS: Partial<Record<Nodes["type"], string>> = {
  blockquote: "blockquote",
  emphasis: "em",
  listItem: "li",
  paragraph: "p",
  strong: "strong",
  table: "table",
  tableCell: "td",
  tableRow: "tr",
};

function Formula({ tex, isBlock }: { tex: string; isBlock: boolean }) {
  const options = {
    displayMode: isBlock,
    throwOnError: false,
    strict: false,
    maxSize: 20,
    errorColor: "inherit",
  };
  return <span key={tex} ref={(place) => void (place && katex.render(tex, place, options))} />;
}

function childrenOf(node: Parents): ComponentChildren[] {
  return node.children.map(shown);
}

function shown(node: Nodes): ComponentChildren {
  switch (node.type) {
    case "math":
    case "inlineMath":
      return <Formula tex={node.value} isBlock={node.type === "math"} />;
    case "code":
      return (
        <>
          {/^(in|out)put\d+$/.test(node.lang ?? "") && (
            <p class="label">{node.lang?.replace(/\d/, " $&")}</p>
          )}
          <pre>{node.value}</pre>
        </>
      );
    case "inlineCode":
      return <code>{node.value}</code>;
    case "heading":
      return h(`h${node.depth}`, null, childrenOf(node));
    case "list":
      return node.ordered ? (
        <ol start={node.start ?? 1}>{childrenOf(node)}</ol>
      ) : (
        <ul>{childrenOf(node)}</ul>
      );
    case "break":
      return <br />;
    case "thematicBreak":
      return <hr />;
    case "image":
      return `[${node.alt || "picture"}]`;
    default:
      return "children" in node
        ? h(TAGS[node.type] ?? "span", null, childrenOf(node))
        : "value" in node && node.value;
  }
}

const main = document.querySelector("main")!;
let last: string | undefined;
addEventListener("message", ({ data: markdown }: MessageEvent<string>) => {
  if (markdown !== last) {
    last = markdown;
    const tree = fromMarkdown(markdown, {
      extensions: [math(), gfmTable()],
      mdastExtensions: [mathFromMarkdown(), gfmTableFromMarkdown()],
    });
    render(<article key={markdown}>{childrenOf(tree)}</article>, main);
    scrollTo(0, 0);
  }
});
acquireVsCodeApi().postMessage("ready");
