// Errors and warnings, each with its line of the recipe.
import { changes, find, make } from "../dom";
import type { Diagnostic, Failure, State } from "../state";

const changed = changes();

function diagnostic({ file, line, column, message, source }: Diagnostic): HTMLElement {
  const element = make("div", { className: "diagnostic" }, make("p", {}, line ? `${file}:${line}: ${message}` : message));
  if (source) {
    const margin = `${line} | `;
    // Tabs stay, so that the caret lines up.
    const caret = column ? `\n${(margin + source.slice(0, column - 1)).replace(/[^\t]/g, " ")}^` : "";
    element.append(make("pre", {}, margin + source + caret));
  }
  return element;
}

function failure({ message, diagnostics, attempts, picture }: Failure): HTMLElement[] {
  const parts = diagnostics.length ? diagnostics.map(diagnostic) : [make("p", {}, message)];
  if (attempts.length) {
    const list = make("ol", {}, ...attempts.map((a) => make("li", {}, `seed ${a.seed}, ${a.stage}: ${a.reason}`)));
    parts.push(make("details", {}, make("summary", {}, "Rejected seeds"), list));
  }
  if (picture) parts.push(make("img", { src: picture, alt: "The rejected attempts" }));
  return [make("strong", {}, "The recipe did not build"), ...parts];
}

export function showProblems({ error, warnings }: State): void {
  if (!changed([error, warnings])) return;
  find("error").hidden = !error;
  find("error").replaceChildren(...(error ? failure(error) : []));
  find("warnings").replaceChildren(...(warnings.length ? [make("h2", {}, "Warnings"), ...warnings.map(diagnostic)] : []));
}
