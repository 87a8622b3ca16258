// Says why a program gave no output, in words for a beginner.
import type { Code } from "./code";
import { button, element } from "./dom";
import { say } from "./page";
import type { Crash } from "./protocol";
import type { Run } from "./python";

/** The first pattern that fits Python's own message gives the id of ours. */
const EXPLANATIONS: [RegExp, string][] = [
  [/^(IndentationError|TabError)/, "indentation"],
  [/^SyntaxError: invalid (non-printable )?character/, "character"],
  [/^SyntaxError: (expected ':')/, "colon"],
  [/^SyntaxError: .*(never closed|unmatched|unterminated|does not match)/, "unclosed"],
  [/^SyntaxError: .*'=='/, "equals"],
  [/^SyntaxError/, "syntax"],
  [/^(NameError|UnboundLocalError)/, "name"],
  [/^EOFError/, "end-of-input"],
  [/^ValueError: (invalid literal for int|could not convert string).*'\S+\s+\S.*'/, "several-numbers"],
  [/^ValueError: (invalid literal for int|could not convert string)/, "not-a-number"],
  [/^ValueError: (not enough|too many) values/, "unpacking"],
  [/^TypeError: .*(concatenate|operand|not supported between|as an integer|non-int|formatting).*\bstr(ing)?\b/, "text-and-number"],
  [/^TypeError: .*'str' object cannot be interpreted/, "text-and-number"],
  [/^IndexError/, "index"],
  [/^KeyError/, "key"],
  [/^ZeroDivisionError/, "zero"],
  [/^RecursionError: Stack overflow/, "stack"],
  [/^RecursionError/, "recursion"],
  [/^(ModuleNotFoundError|ImportError)/, "module"],
  [/^FileNotFoundError/, "file"],
  [/^(MemoryError|OverflowError: .*(ssize_t|index-sized|C long))/, "memory"],
  [/^SystemExit/, "exit"],
];

export function box(label: string, tone: string, ...content: (Node | string)[]): HTMLElement {
  const text = element("pre", "", ...content);
  text.tabIndex = 0;
  return element("div", `copyable ${tone}`, element("div", "bar", label), text);
}

function describeCrash({ message, line, traceback }: Crash, code: Code): HTMLElement[] {
  const explanation = EXPLANATIONS.find(([pattern]) => pattern.test(message))?.[1];
  if (line !== null) code.markLine(line, message);
  const cause = element("p", "callout wrong", element("code", "", message), explanation && element("span", "", say(`why-${explanation}`)));
  const details = element("details", "small", element("summary", "", say("traceback")), element("pre", "", traceback));
  const place = line === null ? [] : [button(say("go-to-line", { line }), () => code.goToLine(line))];
  return [cause, ...place, details];
}

/** There is nothing to say of a program that ended well. */
export function describeFailure({ ending }: Run, code: Code): HTMLElement[] {
  if (ending.kind === "printed") return [];
  if (ending.kind === "crashed") return describeCrash(ending.crash, code);
  return [element("p", "callout rejected", say(`why-${ending.kind === "too-deep" ? "stack" : ending.kind}`))];
}

export function failureTitle({ ending }: Run): string {
  if (ending.kind !== "crashed") return say("stopped");
  return ending.crash.line === null ? say("crashed") : say("crashed-at", { line: ending.crash.line });
}
