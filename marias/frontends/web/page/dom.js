/** Builds elements, and brings a part of the page up to date. Strings only ever become text. */

/** @typedef {Node | string | number | false | null | undefined | Siblings} Content */
/** @typedef {{readonly [at: number]: Content, length: number}} Siblings */
/** @typedef {Record<string, unknown>} Attributes */

const HANDLERS = ["onclick", "onchange", "oninput", "onkeydown", "onsubmit"];

/**
 * @param {string} selector a tag and its classes, such as `p.note`
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
export function h(selector, attributes = {}, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  return fill(element, attributes, content);
}

/** @type {(tag: string, attributes?: Attributes, ...content: Content[]) => SVGElement} */
export function svg(tag, attributes = {}, ...content) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);
}

/** @type {(label: Content, onclick: () => unknown, attributes?: Attributes) => HTMLElement} */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick: () => void onclick(), ...attributes }, label);
}

/**
 * Changes only what differs, so that focus, scrolling and a press in progress survive.
 * Siblings that may come and go are told apart by their first class and their `data-key`.
 * @param {Element} parent
 * @param {Content[]} content
 */
export function update(parent, ...content) {
  /** @type {ChildNode[]} */
  const unused = [...parent.childNodes];
  const children = nodes(content).map((wanted) => {
    const at = unused.findIndex((old) => identity(old) === identity(wanted));
    return at < 0 ? wanted : patch(unused.splice(at, 1)[0], wanted);
  });
  for (const old of unused) old.remove();
  children.forEach((child, at) => {
    if (parent.childNodes[at] !== child) parent.insertBefore(child, parent.childNodes[at] ?? null);
  });
}

/** @type {<E extends HTMLElement | SVGElement>(to: E, its: Attributes, content: Content[]) => E} */
function fill(element, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (HANDLERS.includes(name)) Reflect.set(element, name, value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (name === "class") element.classList.add(String(value));
    else element.setAttribute(name, String(value));
  }
  element.append(...nodes(content));
  return element;
}

/** @type {(content: readonly unknown[]) => Node[]} */
function nodes(content) {
  return content
    .flat(Number.POSITIVE_INFINITY)
    .filter((leaf) => leaf || leaf === 0)
    .map((leaf) => (leaf instanceof Node ? leaf : document.createTextNode(String(leaf))));
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.classList[0]} ${node.getAttribute("data-key")}`;
}

/** @type {(old: Node, wanted: Node) => Node} */
function patch(old, wanted) {
  if (!(old instanceof HTMLElement || old instanceof SVGElement)) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return old;
  }
  const model = /** @type {HTMLElement} */ (wanted);
  for (const name of old.getAttributeNames()) {
    if (!model.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The content security policy forbids the style attribute, but not the style object.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const name of HANDLERS) Reflect.set(old, name, Reflect.get(model, name));
  update(old, [...model.childNodes]);
  return old;
}
