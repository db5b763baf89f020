// The tab with the tree. A node's rows are made when it is opened, so a large script stays quick.

import { children, type Node, type Span, type Tree } from "unrealscript";

import { button, clipped, element } from "./dom.js";
import { shown } from "./values.js";

/** How many rows are made before the rest starts closed. */
const OPEN_ROWS = 300;
const LONGEST_DETAILS = 80;

interface Row {
  label: HTMLElement;
  setOpen: (isOpen: boolean) => void;
}

/** The fields of a node that its children do not show. */
function details(node: Node): string {
  const parts = Object.entries(node).flatMap(([key, value]: [string, unknown]) => {
    if (key === "value" && (node.node === "Literal" || (node.node === "DefaultValue" && !Array.isArray(value)))) return shown(node.value as never, node.kind);
    if (value === true) return key;
    if (typeof value === "number") return `${key}=${String(value)}`;
    return typeof value === "string" && key !== "node" && (key !== "raw" || node.node !== "DefaultValue") ? value : [];
  });
  return clipped(parts.join(" "), LONGEST_DETAILS);
}

export class TreeView {
  readonly element = element("ul", "tree");
  readonly #roots: Node[];
  readonly #rows = new Map<Node, Row>();
  readonly #onPoint: (span: Span | undefined, isChosen: boolean) => void;
  #current: Node | undefined;

  /** `onPoint` hears of the node under the pointer, and of the one that is clicked. */
  constructor(tree: Tree, onPoint: (span: Span | undefined, isChosen: boolean) => void) {
    this.#roots = [tree ?? []].flat();
    this.#onPoint = onPoint;
    for (const node of this.#roots) this.element.append(this.#item(node, ""));
    this.element.addEventListener("mouseleave", () => { onPoint(this.#current?.span, false); });
  }

  /** Opens the way to the smallest node around a place, and marks that node. */
  reveal(place: Span): Node | undefined {
    const holds = ({ span }: Node): boolean => span.start <= place.start && place.end <= span.end;
    let found: Node | undefined;
    for (let next = this.#roots.findLast(holds); next; next = children(next).findLast(holds)) {
      if (found) this.#rows.get(found)?.setOpen(true);
      found = next;
    }
    this.#mark(found);
    const [label, panel] = [found && this.#rows.get(found)?.label, this.element.parentElement];
    // `scrollIntoView` would move a phone's page away from the editor.
    if (label && panel && (label.offsetTop < panel.scrollTop || label.offsetTop + label.offsetHeight > panel.scrollTop + panel.clientHeight)) {
      panel.scrollTop = label.offsetTop - panel.clientHeight / 2;
    }
    return found;
  }

  #mark(node: Node | undefined): void {
    if (this.#current) this.#rows.get(this.#current)?.label.removeAttribute("aria-current");
    if (node) this.#rows.get(node)?.label.setAttribute("aria-current", "true");
    this.#current = node;
  }

  #item(node: Node, field: string): HTMLElement {
    const [inside, list] = [children(node), element("ul", "")];
    const setOpen = (isOpen: boolean): void => {
      fold.setAttribute("aria-expanded", String(isOpen));
      list.hidden = !isOpen;
      if (!isOpen || list.hasChildNodes()) return;
      const fields = new Map(Object.entries(node).map(([key, value]: [string, unknown]) => [value, `${key}: `]));
      for (const child of inside) list.append(this.#item(child, fields.get(child) ?? ""));
    };
    const fold = button("fold", () => { setOpen(fold.getAttribute("aria-expanded") !== "true"); });
    fold.setAttribute("aria-label", `Fold ${node.node}`);
    fold.toggleAttribute("disabled", inside.length === 0);
    const choose = (): void => {
      this.#mark(node);
      this.#onPoint(node.span, true);
    };
    const label = button("node", choose, element("span", "note", field), element("b", "", node.node), ` ${details(node)}`);
    label.addEventListener("focus", choose);
    label.addEventListener("mouseenter", () => { this.#onPoint(node.span, false); });
    this.#rows.set(node, { label, setOpen });
    setOpen(this.#rows.size < OPEN_ROWS || node.node === "File");
    return element("li", "", fold, label, list);
  }
}
