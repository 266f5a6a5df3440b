// The page is described afresh after each change, and only what differs is touched, so focus and scrolling stay put.
// Text is only ever set as text: no name can become markup.

const SVG = "http://www.w3.org/2000/svg";

/** An element, as in h("button.primary", {onclick}, "Save"). Children that are false or missing are left out. */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const hasProps = props?.constructor === Object && !props.tag;
  const all = { ...(hasProps ? props : {}) };
  all.class = [...classes, all.class].filter(Boolean).join(" ") || null;
  const inner = [hasProps ? null : props, ...children].flat(Infinity).filter((child) => child || child === 0);
  return {
    tag,
    props: all,
    children: inner.map((child) => (child.tag ? child : { tag: "#text", text: String(child), props: {} })),
  };
}

const identity = (node) => [node.tag, node.props.key ?? node.props.id ?? node.props.class?.split(" ")[0]].join(" ");

export function patch(parent, wanted) {
  const spare = new Map();
  for (const old of parent.childNodes) {
    const key = old.described && identity(old.described);
    spare.set(key, [...(spare.get(key) ?? []), old]);
  }
  const elements = wanted.map((node) => spare.get(identity(node))?.shift() ?? created(node, parent));
  for (const old of [...spare.values()].flat()) old.remove();
  elements.forEach((element, at) => {
    if (parent.childNodes[at] !== element) parent.insertBefore(element, parent.childNodes[at] ?? null);
    update(element, wanted[at]);
  });
}

function created({ tag }, parent) {
  if (tag === "#text") return document.createTextNode("");
  return tag === "svg" || parent.namespaceURI === SVG
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
}

function update(element, node) {
  const old = element.described;
  element.described = node;
  if (old === node) return;
  if (node.tag === "#text") {
    if (old?.text !== node.text) element.data = node.text;
    return;
  }
  for (const name of Object.keys({ ...old?.props, ...node.props })) {
    const value = node.props[name];
    if (value === old?.props[name] || ["key", "value", "checked", "after"].includes(name)) continue;
    // A handler that happened to give false would cancel its event.
    if (name.startsWith("on")) element[name] = value ? (event) => void value(event) : null;
    else if (name === "style") Object.assign(element.style, value);
    else if (name.startsWith("aria-") && value === false) element.setAttribute(name, "false");
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  patch(element, node.children);
  const { value, checked, after } = node.props;
  if (value != null && (node.tag === "option" || element.value !== String(value))) element.value = value;
  if (checked != null) element.checked = checked;
  after?.(element);
}
