import { render } from "preact";

import type { SheetView, Summary, View } from "../src/view";
import { Cases } from "./cases";
import { Evidence } from "./evidence";
import { type Act, command, send } from "./host";
import { Badge, Button, Icon, Words } from "./parts";
import { Start } from "./start";
import { Steps } from "./steps";
import { visible } from "./text";

function Sheet({ view }: { view: SheetView }) {
  const { source, title, facts, activity, summary, notes, steps, newCase } = view;
  const act: Act = (action) => send({ ...action, source });
  return (
    <>
      <header>
        <h1 title={title}>{visible(title)}</h1>
        <p class="quiet">{visible(facts)}</p>
        <div class="toolbar">
          <Button look="primary" icon="play" title="Run all cases (Ctrl+Alt+R)" onClick={command("judge.run")}>
            Run
          </Button>
          <Button look="secondary" icon="search" title="Check for bugs (Ctrl+Alt+C)" onClick={command("judge.check")}>
            Check
          </Button>
          <Button look="secondary" icon="cloud-upload" title="Submit (Ctrl+Alt+S)" onClick={command("judge.submit")}>
            Submit
          </Button>
        </div>
        <div class="status">
          <div class={summary?.isOutdated ? "summary outdated" : "summary"} role="status">
            {summary && <Outcome summary={summary} />}
          </div>
          {activity && (
            <div class="activity">
              <Icon name="loading codicon-modifier-spin" />
              <span class="name">{visible(activity)}</span>
              <Button icon="debug-stop" title="Stop (Ctrl+Alt+X)" onClick={command("judge.stop")} />
            </div>
          )}
        </div>
      </header>
      {summary?.details && <pre class={summary.verdict === "CE" ? "details" : "details wrapped"}>{visible(summary.details)}</pre>}
      {summary?.case && (
        <div class="body">
          <Evidence result={summary.case} act={act} hasChecker={view.hasChecker} />
        </div>
      )}
      {notes.map((note) => (
        <p key={note} class="note">
          <Icon name="info" />
          <span>
            <Words text={visible(note)} />
          </span>
        </p>
      ))}
      {steps.length > 0 && <Steps steps={steps} act={act} />}
      <Cases view={view} act={act} />
      <button type="button" id="add" class="plain" onClick={command("judge.addCase")} aria-disabled={Boolean(newCase)}>
        <Icon name="add" /> Add a case
      </button>
    </>
  );
}

function Outcome({ summary: { verdict, words, isOutdated } }: { summary: Summary }) {
  return (
    <>
      {verdict && <Badge verdict={verdict} />}
      <span>
        <Words text={visible(words)} />
        {isOutdated && <i> (before your edit)</i>}
      </span>
    </>
  );
}

const main = document.querySelector("main")!;
addEventListener("message", ({ data: view }: MessageEvent<View>) => {
  render(view.kind === "sheet" ? <Sheet key={view.source} view={view} /> : <Start view={view} />, main);
});
// The key that brings the focus here should land on something that takes keys.
addEventListener("focus", () => {
  if (document.activeElement === document.body) {
    const wanted = ["textarea", ".row[aria-expanded=true]", ".row", "button"];
    wanted.map((selector) => document.querySelector<HTMLElement>(selector)).find(Boolean)?.focus({ preventScroll: true });
  }
});
send({ do: "ready" });
