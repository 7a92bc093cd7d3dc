// The steps of a check, each with what it has found.

import type { Step } from "../src/protocol";
import { Evidence, Lines } from "./evidence";
import type { Act } from "./host";
import { Badge, Button, Words } from "./parts";
import { Section, visible } from "./text";

export function Steps({ steps, act }: { steps: Step[]; act: Act }) {
  return (
    <ul class="steps" aria-label="Steps of the check">
      {steps.map((step) => {
        const [headline = "", ...details] = visible(step.message).split("\n");
        return (
          <li key={step.name}>
            <div class="step">
              <Badge verdict={step.verdict} />
              <span>
                <b>{step.name}</b> <Words text={headline} /> <Lines marks={step.marks} act={act} />
              </span>
            </div>
            {details.length > 0 && <pre class="details">{details.join("\n")}</pre>}
            {step.case && <Finding step={step} act={act} />}
          </li>
        );
      })}
    </ul>
  );
}

function Finding({ step, act }: { step: Step; act: Act }) {
  const isNewCase = step.new_case;
  return (
    <div class="body">
      {/* A step that names a line has said all that its case would. */}
      {step.case && <Evidence result={step.marks ? { ...step.case, message: "" } : step.case} act={act} />}
      {step.unmet && (
        <Section label="Not in input.spec, so the input may break it">
          <p class="hint">{visible(step.unmet.join("\n"))}</p>
        </Section>
      )}
      <div class="actions">
        {isNewCase && <span class="quiet">Saved as {step.case?.name}</span>}
        {step.kept && (
          <Button look="primary" title="Make its input a case" onClick={() => act({ do: "keep", step: step.name })}>
            Keep
          </Button>
        )}
        {(isNewCase || step.confirmed === false) && (
          <Button look="secondary" title={isNewCase ? "Delete that case" : undefined} onClick={() => act({ do: "dismiss", step: step.name })}>
            Dismiss
          </Button>
        )}
      </div>
    </div>
  );
}
