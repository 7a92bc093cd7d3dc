import { render } from "preact";

import type { SheetView, Summary, View } from "../src/view";
import { Cases } from "./cases";
import { GoTo } from "./evidence";
import { type Act, command, send } from "./host";
import { Badge, Button, Icon } from "./parts";
import { Start } from "./start";
import { Steps } from "./steps";
import { Details, Folders, Words, visible } from "./text";

/** The later ones mostly follow from the first. */
const MOST_ERRORS = 3;

function Sheet({ view }: { view: SheetView }) {
  const { source, title, facts, activity, summary, notes, steps } = view;
  const act: Act = (action) => send({ ...action, source });
  return (
    <Folders.Provider value={view.folders}>
      <header>
        <h1 title={title}>{visible(title)}</h1>
        <p class="quiet">{visible(facts)}</p>
        <div class="toolbar">
          <Button
            look="primary"
            icon="play"
            title="Run all cases (Ctrl+Alt+R)"
            onClick={command("judge.run")}
          >
            Run
          </Button>
          <Button
            look="secondary"
            icon="search"
            title="Check for bugs (Ctrl+Alt+C)"
            onClick={command("judge.check")}
          >
            Check
          </Button>
          <Button
            look="secondary"
            icon="cloud-upload"
            title="Submit (Ctrl+Alt+S)"
            onClick={command("judge.submit")}
          >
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
      {summary && <Explanation summary={summary} act={act} />}
      {notes.map((note) => (
        <p key={note} class="note">
          <Icon name="info" />
          <span>
            <Words text={note} />
          </span>
        </p>
      ))}
      {steps.length > 0 && <Steps steps={steps} act={act} />}
      <Cases view={view} act={act} />
      <button
        type="button"
        id="add"
        class="plain"
        onClick={command("judge.addCase")}
        title="Ctrl+Alt+N"
      >
        <Icon name="add" /> Add a case
      </button>
    </Folders.Provider>
  );
}

function Outcome({ summary: { verdict, words, isOutdated } }: { summary: Summary }) {
  return (
    <>
      {verdict && <Badge verdict={verdict} />}
      <span>
        <Words text={words} />
        {isOutdated && <i> (before your edit)</i>}
      </span>
    </>
  );
}

function Explanation({
  summary: { marks, details, mayCopy },
  act,
}: {
  summary: Summary;
  act: Act;
}) {
  return (
    <>
      {marks?.slice(0, MOST_ERRORS).map((mark) => (
        <p key={`${mark.line} ${mark.message}`} class="why error">
          <Words text={mark.message} /> <GoTo mark={mark} act={act} />
        </p>
      ))}
      {details && <Details text={details} wraps={!marks} />}
      {mayCopy && (
        <div class="body actions">
          <Button
            look="secondary"
            title="Copy it with no proof, and open the form"
            onClick={() => act({ do: "copy" })}
          >
            Copy It Anyway
          </Button>
        </div>
      )}
    </>
  );
}

const main = document.querySelector("main")!;
addEventListener("message", ({ data: view }: MessageEvent<View>) => {
  render(
    view.kind === "sheet" ? <Sheet key={view.source} view={view} /> : <Start view={view} />,
    main,
  );
});
// The key that brings the focus here should land on something that takes keys.
addEventListener("focus", () => {
  if (document.activeElement === document.body) {
    const wanted = ["textarea", ".row[aria-expanded=true]", ".row", "button"];
    wanted
      .map((selector) => document.querySelector<HTMLElement>(selector))
      .find(Boolean)
      ?.focus({ preventScroll: true });
  }
});
addEventListener(
  "keydown",
  ({ key }) => key === "Escape" && command("workbench.action.focusActiveEditorGroup")(),
);
send({ do: "ready" });
