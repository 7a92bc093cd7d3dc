// Why a case got its verdict.

import type { CaseResult, Mark, Snippet } from "../src/protocol";
import type { Act } from "./host";
import { Dialogue, Side, Stderr, Text, Words } from "./text";

interface Props {
  result: CaseResult;
  act: Act;
  /** The stored answer, where the result does not bring it. */
  expected?: Snippet;
  /** The expected output is then only one of the right ones. */
  hasChecker?: boolean;
  onOpen?: (part: "input" | "expected") => void;
  hidesInput?: boolean;
}

export function Evidence({ result, act, expected, hasChecker, onOpen, hidesInput }: Props) {
  const { verdict, message, test, tests, difference, dialogue, output } = result;
  const answerLabel = hasChecker || verdict === "RAN" ? "An answer" : "Expected";
  const wasCutShort = !["AC", "WA", "RAN"].includes(verdict) && !output?.bytes;
  return (
    <>
      {message && (
        <p class="why">
          {test && (
            <b>
              Test {test} of {tests}:{" "}
            </b>
          )}
          <Words text={message} /> <GoTo mark={result.marks?.[0]} act={act} />
        </p>
      )}
      {!hidesInput &&
        (result.test_input ? (
          <Text label={`Test ${test}`} snippet={result.test_input} />
        ) : (
          <Text label="Input" snippet={result.input} onOpen={onOpen && (() => onOpen("input"))} />
        ))}
      {dialogue ? (
        <Dialogue dialogue={dialogue} />
      ) : (
        <div class="pair">
          {difference ? (
            <>
              <Side
                label={answerLabel}
                excerpt={difference.expected}
                tone="wanted"
                laterLines={difference.later_lines}
              />
              <Side
                label="Output"
                excerpt={difference.actual}
                tone="printed"
                laterLines={difference.later_lines}
              />
            </>
          ) : (
            !wasCutShort && (
              <>
                {verdict !== "AC" && (
                  <Text
                    label={answerLabel}
                    snippet={result.expected ?? expected}
                    onOpen={onOpen && (() => onOpen("expected"))}
                  />
                )}
                <Text label="Output" snippet={output} />
              </>
            )
          )}
        </div>
      )}
      <Stderr
        label={result.test_stderr ? `Stderr of test ${test}` : "Stderr"}
        snippet={result.test_stderr ?? result.stderr}
      />
      {[result.hint, result.suspect?.message].filter(Boolean).map((words) => (
        <p key={words} class="hint">
          <Words text={words ?? ""} />
        </p>
      ))}
    </>
  );
}

export function GoTo({ mark, act }: { mark?: Mark; act: Act }) {
  const line = mark?.line;
  return line ? (
    <button type="button" class="link" onClick={() => act({ do: "reveal", line })}>
      Go to line {line}
    </button>
  ) : null;
}
