// Brings elements up to date in place, so that the focus, a press and selected text survive.

function keyOf(node: Node): string {
  return `${node.nodeName} ${node instanceof HTMLElement ? (node.dataset.key ?? "") : ""}`;
}

function update(old: ChildNode, fresh: Node): void {
  if (old instanceof HTMLElement && fresh instanceof HTMLElement) {
    if (old.className !== fresh.className || old.style.cssText !== fresh.style.cssText) {
      old.className = fresh.className;
      old.style.cssText = fresh.style.cssText;
    }
    old.onclick = fresh.onclick;
    arrange(old, [...fresh.childNodes]);
  } else if (!old.isEqualNode(fresh)) {
    old.replaceWith(fresh);
  }
}

function arrange(parent: Element, children: Node[]): void {
  const spare = [...parent.childNodes];
  const pairs = children.map((fresh) => {
    const index = spare.findIndex((old) => keyOf(old) === keyOf(fresh));
    return { fresh, old: index < 0 ? undefined : spare.splice(index, 1)[0] };
  });
  for (const old of spare) {
    old.remove();
  }
  pairs.forEach(({ fresh, old }, index) => {
    const node = old ?? fresh;
    if (parent.childNodes[index] !== node) {
      parent.insertBefore(node, parent.childNodes[index] ?? null);
    }
    if (old) {
      update(old, fresh);
    }
  });
}

/** Nodes are matched by tag and `data-key`. The focus follows its key, or else goes to `parent`. */
export function patch(parent: HTMLElement, children: Node[]): void {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  arrange(parent, children);
  if (focused instanceof HTMLElement && document.activeElement !== focused) {
    const heirs = [focused, ...parent.querySelectorAll("button")];
    const heir = heirs.find((each) => each.isConnected && keyOf(each) === keyOf(focused));
    (heir ?? parent).focus({ preventScroll: true });
  }
}
