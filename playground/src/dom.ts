// Elements of the page. Every string goes in as text, so a name from a visitor's file is never markup.

export const find = <T extends HTMLElement>(selector: string): T => document.querySelector<T>(selector)!;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children) made.append(child);
  return made;
}

export function choiceField(
  label: string,
  choices: string[],
  chosen: string,
  choose: (it: string) => void,
): HTMLElement {
  const select = element("select", { ariaLabel: label, onchange: () => choose(select.value) });
  for (const value of choices) select.append(element("option", { value, selected: value === chosen }, value));
  return element("label", {}, element("span", {}, label), select);
}

/** An empty field gives 0, and one that is negative gives nothing. */
export function numberField(label: string, value: number, change: (value: number) => void): HTMLElement {
  const input = element("input", { type: "number", min: "0", step: "any", value: value ? String(value) : "" });
  input.onchange = () => {
    if (input.reportValidity()) change(Number(input.value));
  };
  return element("label", {}, element("span", {}, label), input);
}

/** A list that folds away, or nothing if it is empty. A warning starts open. */
export function foldedList(title: string, items: string[], isWarning = false): HTMLElement[] {
  if (items.length === 0) return [];
  const list = element("ul");
  for (const item of items) list.append(element("li", {}, item));
  const summary = element("summary", {}, `${title} (${items.length})`);
  return [element("details", { open: isWarning, className: isWarning ? "warning" : "" }, summary, list)];
}

let retry = (): void => {};

/** With `again`, it offers to try once more. */
export function report(error: unknown, again?: () => void): void {
  find("#error p").textContent = error instanceof Error ? error.message : String(error);
  find("#retry").hidden = !again;
  find("#error").hidden = false;
  retry = again ?? retry;
}

export function dismiss(): void {
  find("#error").hidden = true;
}

find("#retry").onclick = () => retry();
find("#dismiss").onclick = dismiss;
