export function element<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Leaves equal text alone, so that a screen reader does not say it again. */
export function setText(node: Element, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Gives `list` exactly `count` rows. Those that it has are kept, and so is the focus. */
export function resizeList(list: HTMLElement, template: HTMLTemplateElement, count: number): HTMLElement[] {
  for (let rows = list.childElementCount; rows > count; rows--) list.lastElementChild?.remove();
  for (let rows = list.childElementCount; rows < count; rows++) list.append(template.content.cloneNode(true));
  return Array.from(list.children) as HTMLElement[];
}

/** The index of the row of `list` in which an event happened, or -1. */
export function rowOf(list: HTMLElement, { target }: Event): number {
  return Array.from(list.children).findIndex((row) => row.contains(target as Node));
}
