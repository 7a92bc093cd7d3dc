// The list of cases, and the fields in which one is typed.

import { Component } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { isFailure } from "../src/protocol";
import { type Draft, NEW_CASE, type Row, type SheetView } from "../src/view";
import { Evidence } from "./evidence";
import type { Act } from "./host";
import { Badge, Button, Icon, showSize, showTime } from "./parts";
import { Text, visible } from "./text";

/** The arrows move between rows, so that Tab need not pass a thousand of them. */
function moveFocus(event: KeyboardEvent): void {
  const rows = [...document.querySelectorAll<HTMLElement>(".row")];
  const at = rows.indexOf(event.target as HTMLElement);
  const targets: Record<string, number> = {
    ArrowUp: at - 1,
    ArrowDown: at + 1,
    Home: 0,
    End: rows.length - 1,
  };
  const next = rows[targets[event.key] ?? -1];
  if (at >= 0 && next && !event.ctrlKey && !event.altKey) {
    event.preventDefault();
    next.focus();
  }
}

export function Cases({ view, act }: { view: SheetView; act: Act }) {
  const { rows, hasChecker, isInteractive, newCase } = view;
  return (
    <>
      <ul class="cases" aria-label="Cases" onKeyDown={moveFocus}>
        {rows.map((row, at) => (
          <Case key={row.name} {...{ row, act, hasChecker, isInteractive }} isFirst={at === 0} />
        ))}
      </ul>
      {newCase && (
        <div class="body new">
          <Fields name={NEW_CASE} draft={newCase} act={act} />
        </div>
      )}
    </>
  );
}

interface CaseProps {
  row: Row;
  act: Act;
  isFirst: boolean;
  hasChecker: boolean;
  isInteractive: boolean;
}

class Case extends Component<CaseProps> {
  override shouldComponentUpdate(next: CaseProps): boolean {
    return JSON.stringify(next) !== JSON.stringify(this.props);
  }

  override componentDidUpdate({ row: before }: CaseProps): void {
    const { brief, open } = this.props.row;
    if (open && brief && !before.brief && isFailure(brief.verdict)) {
      document.getElementById(`case-${before.name}`)?.scrollIntoView({ block: "nearest" });
    }
  }

  override render() {
    const { row, act, isFirst } = this.props;
    const { name, brief, open } = row;
    const onKeyDown = (event: KeyboardEvent) => {
      const action = ({ r: "rerun", d: "debug", e: "edit", F2: "edit", Delete: "delete" } as const)[
        event.key as "r"
      ];
      if (action && !event.ctrlKey && !event.altKey && !event.metaKey) {
        event.preventDefault();
        act({ do: action, name });
      }
    };
    return (
      <li id={`case-${name}`} class={row.isOutdated ? "case outdated" : "case"}>
        <button
          type="button"
          class="row"
          aria-expanded={Boolean(open)}
          tabIndex={isFirst || open ? 0 : -1}
          onClick={() => act({ do: "toggle", name })}
          onKeyDown={onKeyDown}
        >
          <Icon name={open ? "chevron-down" : "chevron-right"} />
          <Badge verdict={brief?.verdict} />
          <span class="name">{visible(name)}</span>
          {brief && brief.verdict !== "SKIP" && (
            <span class="usage">
              {brief.score !== undefined && `${brief.score} · `}
              {showTime(brief.cpu_ms)} · {showSize(brief.memory_kb * 1024)}
            </span>
          )}
        </button>
        {open && (
          <div class="body">
            {open.draft ? (
              <Fields name={name} draft={open.draft} act={act} />
            ) : (
              <Body {...this.props} />
            )}
          </div>
        )}
      </li>
    );
  }
}

function Body({ row: { name, open = {}, isOutdated }, act, hasChecker, isInteractive }: CaseProps) {
  const { input, expected, result, closer } = open;
  const onOpen = (part: "input" | "expected") => act({ do: "open", name, part });
  const canAccept =
    !isInteractive &&
    !isOutdated &&
    (result?.verdict === "WA" || result?.verdict === "RAN") &&
    closer?.result.verdict !== "RE";
  const test = result?.test;
  return (
    <>
      {result && result.verdict !== "SKIP" ? (
        <Evidence {...{ result, act, expected, hasChecker, onOpen }} />
      ) : (
        <>
          {result && <p class="why">{visible(result.message)}</p>}
          <Text label="Input" snippet={input} onOpen={() => onOpen("input")} />
          <Text label="Expected" snippet={expected} onOpen={() => onOpen("expected")} />
        </>
      )}
      {closer && (
        <div class="closer">
          <h3>
            <Badge verdict={closer.result.verdict} /> {closer.title}
          </h3>
          <Evidence result={closer.result} act={act} hasChecker={hasChecker} hidesInput />
        </div>
      )}
      <div class="actions">
        <Button icon="play" title="Run this case (R)" onClick={() => act({ do: "rerun", name })} />
        <Button
          icon="debug-alt"
          title="Debug this case (D)"
          onClick={() => act({ do: "debug", name })}
        />
        <Button icon="edit" title="Edit this case (E)" onClick={() => act({ do: "edit", name })} />
        <Button
          icon="trash"
          title="Delete this case (Delete)"
          onClick={() => act({ do: "delete", name })}
        />
        {canAccept && (
          <Button
            icon="check"
            title="Make this output the case's answer"
            onClick={() => act({ do: "accept", name })}
          >
            Accept output
          </Button>
        )}
      </div>
      {test && (
        <div class="actions">
          <Button icon="play" onClick={() => act({ do: "rerun", name, test })}>
            Run test {test} alone
          </Button>
          <Button icon="debug-alt" onClick={() => act({ do: "debug", name, test })}>
            Debug test {test}
          </Button>
        </div>
      )}
    </>
  );
}

/** The fields own their text while they are there, as the view that comes back is a moment behind. */
function Fields({ name, draft, act }: { name: string; draft: Draft; act: Act }) {
  const [input, expected] = [useRef<HTMLTextAreaElement>(null), useRef<HTMLTextAreaElement>(null)];
  useLayoutEffect(() => {
    if (input.current && expected.current) {
      [input.current.value, expected.current.value] = [draft.input, draft.expected];
      input.current.focus();
    }
  }, []);
  const onInput = () =>
    act({
      do: "type",
      name,
      draft: { input: input.current?.value ?? "", expected: expected.current?.value ?? "" },
    });
  const end = (action: "save" | "cancel") => {
    act({ do: action, name });
    (
      document.getElementById(`case-${name}`)?.querySelector("button") ??
      document.getElementById("add")
    )?.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      end("save");
    }
  };
  const common = { spellcheck: false, wrap: "off", onInput, onKeyDown } as const;
  return (
    <>
      <label>
        Input
        <textarea ref={input} {...common} />
      </label>
      <label>
        Expected
        <textarea ref={expected} placeholder="Leave it empty if you do not know it" {...common} />
      </label>
      <div class="actions">
        <Button look="primary" title="Ctrl+Enter" onClick={() => end("save")}>
          Save and run
        </Button>
        <Button look="secondary" onClick={() => end("cancel")}>
          Cancel
        </Button>
      </div>
    </>
  );
}
