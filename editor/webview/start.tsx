// What the panel shows while it has no solution.

import { LANGUAGES, type SheetView, type View } from "../src/view";
import { command, send } from "./host";
import { Button } from "./parts";

export function Start({ view }: { view: Exclude<View, SheetView> }) {
  const cph = "hasCph" in view && view.hasCph && (
    <>
      <p>CPH has saved cases here. Judge can copy them, with their solutions.</p>
      <Button look="primary" onClick={command("judge.importCph")}>
        Import from CPH
      </Button>
    </>
  );
  switch (view.kind) {
    case "welcome":
      return view.hasFolder ? (
        <div class="start">
          {cph}
          <p>Make this folder a workspace for your solutions and their cases, in</p>
          {Object.entries(LANGUAGES).map(([language, name]) => (
            <Button
              key={language}
              look={cph ? "secondary" : "primary"}
              onClick={() => send({ do: "init", language })}
            >
              {name}
            </Button>
          ))}
        </div>
      ) : (
        <div class="start">
          <p>Open a source file, or a folder for your solutions.</p>
          <Button look="primary" onClick={command("workbench.action.files.openFolder")}>
            Open Folder
          </Button>
        </div>
      );
    case "lone":
      return (
        <div class="start">
          {cph}
          <p>
            <b>{view.file}</b> has no cases yet. They go into <code>cases/</code>, and the file
            stays where it is.
          </p>
          <Button look={cph ? "secondary" : "primary"} onClick={() => send({ do: "adopt" })}>
            Add a Case
          </Button>
        </div>
      );
    case "waiting":
      return (
        <div class="start">
          <p>
            {view.isListening
              ? "Listening. In your browser, click the judge's button or Competitive Companion's, on a problem or a whole contest."
              : "Open a solution, or start a problem."}
          </p>
          <Button look="primary" onClick={command("judge.newProblem")}>
            Start a Problem
          </Button>
          <Button look="secondary" onClick={command("judge.browserExtension")}>
            Install the Browser's Extension
          </Button>
        </div>
      );
    case "trouble":
      return (
        <div class="start" role="alert">
          <pre class="details wrapped">{view.message}</pre>
          <Button look="primary" onClick={command("judge.run")}>
            Try Again
          </Button>
        </div>
      );
  }
}
