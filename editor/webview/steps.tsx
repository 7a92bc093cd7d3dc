// The steps of a check, each with what it has found.

import { type Step, isFailure, withSameFinding } from "../src/protocol";
import { Evidence, GoTo } from "./evidence";
import type { Act } from "./host";
import { Badge, Button } from "./parts";
import { Details, Section, Words, visible } from "./text";

export function Steps({ steps, act }: { steps: Step[]; act: Act }) {
  return (
    <ul class="steps" aria-label="Steps of the check">
      {steps.map((step) => (
        <li key={step.name}>
          {(isFailure(step.verdict) || step.warning) && withSameFinding(steps, step)[0] === step ? (
            <InFull step={step} act={act} />
          ) : (
            <Folded step={step} />
          )}
        </li>
      ))}
    </ul>
  );
}

/** A line, until it is opened. */
function Folded({ step }: { step: Step }) {
  return (
    <details>
      <summary class="step">
        <Badge verdict={step.verdict} isDoubtful={step.confirmed === false} />
        <span>
          <b>{step.name}</b> <Words text={step.message} />
        </span>
      </summary>
    </details>
  );
}

function InFull({ step, act }: { step: Step; act: Act }) {
  const [headline = "", ...details] = step.message.split("\n");
  return (
    <>
      <div class="step">
        <Badge verdict={step.verdict} isDoubtful={step.confirmed === false} />
        <span>
          <b>{step.name}</b> <Words text={headline} /> <GoTo mark={step.marks?.[0]} act={act} />
        </span>
      </div>
      {details.length > 0 && <Details text={details.join("\n")} />}
      {step.case && <Finding step={step} act={act} />}
    </>
  );
}

function Finding({ step, act }: { step: Step; act: Act }) {
  const isNewCase = step.new_case;
  return (
    <div class="body">
      {/* A step that names a line has said all that its case would. */}
      {step.case && (
        <Evidence result={step.marks ? { ...step.case, message: "" } : step.case} act={act} />
      )}
      {step.unmet && (
        <Section label="Not in input.spec, so the input may break it">
          <p class="hint">{visible(step.unmet.join("\n"))}</p>
        </Section>
      )}
      <div class="actions">
        {isNewCase && <span class="quiet">Saved as {step.case?.name}</span>}
        {step.kept && (
          <Button look="primary" title="Make its input a case" onClick={() => act({ do: "keep" })}>
            Keep
          </Button>
        )}
        {(isNewCase || step.confirmed === false) && (
          <Button
            look="secondary"
            title={isNewCase ? "Delete that case" : undefined}
            onClick={() => act({ do: "dismiss", step: step.name })}
          >
            Dismiss
          </Button>
        )}
      </div>
    </div>
  );
}
