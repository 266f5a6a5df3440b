// The controls for any field that the server describes. No key of any game is named here.

import { h } from "./dom.js";
import { edit, editSoon, leaveField } from "./file.js";
import { fold } from "./forms.js";
import { setBox } from "./server.js";
import { boxes, focus, show, state } from "./state.js";

/** A group with more fields than this shows only the common ones and those in use, until it is asked for all. */
const FEW = 8;

export const idOf = (path) =>
  `at-${path.map((key) => encodeURIComponent(key).replace(/[^a-zA-Z0-9]/g, (sign) => `_${sign.charCodeAt(0)}_`)).join("-")}`;

const isNested = (value) => typeof value === "object" && value !== null;
const startsWith = (path, start) => start.every((key, at) => at < path.length && fold(key) === fold(path[at]));

export const mistakesUnder = (path, form) =>
  (form?.mistakes ?? state.file.mistakes).filter((each) => startsWith(each.path ?? [], path));

/** Those that no inner field shows. */
function mistakesAt(path, form, innerKeys = []) {
  const own = mistakesUnder(path, form).filter(
    (each) => !innerKeys.some((key) => startsWith(each.path, [...path, key])),
  );
  return [...own.map((each) => each.message), boxes().refused?.[idOf(path)]?.message].filter(Boolean);
}

export const complaints = (messages, id) =>
  messages.length > 0 && h("p.mistake", { id: id && `${id}-mistake`, role: "alert" }, messages.join(" "));

/** As it would be written on one line of the file. */
export function inline(value, isInner = false) {
  if (Array.isArray(value)) return `[${value.map((each) => inline(each, true)).join(", ")}]`;
  if (isNested(value))
    return `{${Object.entries(value)
      .map(([key, each]) => `${inline(key, true)}: ${inline(each, true)}`)
      .join(", ")}}`;
  const text = String(value ?? "");
  return isInner && /[,[\]{}#\n]|: |^[\s'"&*!|>%@`?-]|[\s:]$/.test(text) && !/^-\w/.test(text)
    ? JSON.stringify(text)
    : text;
}

export function namesOf(field) {
  if (field.names === "combatants")
    return [...new Set(state.file.sides.flatMap((side) => [side.name, ...side.rows.map((row) => row.character)]))];
  return field.choices ?? state.catalogue.lists[field.names]?.map((entry) => entry.name) ?? [];
}

function aboutName(field, name) {
  const facts = state.catalogue.lists[field.names]?.find(
    (entry) => fold(entry.name) === fold(String(name).replace(/ ?\(.*/, "")),
  )?.facts;
  return facts?.about ?? facts?.description;
}

/** `value` may be a function, for one that depends on edits which are still on their way. */
function put(form, path, value, id = idOf(path)) {
  const now = () => (value instanceof Function ? value() : value);
  if (form.keep) return Promise.resolve(setBox(...form.keep(path, now())) ?? true);
  return edit(form.edit(path, null)[0], () => form.edit(path, now())[1], { id });
}

export function control(field, path, form) {
  const value = form.read(path);
  const isMisshapen =
    value != null &&
    { list: !Array.isArray(value), named: !isNested(value), group: !isNested(value) || Array.isArray(value) }[
      field.kind
    ];
  if (field.kind === "list" && typeof value === "string")
    return list(field, path, { ...form, read: (at) => (at === path ? [value] : form.read(at)) });
  if (isMisshapen || (isNested(value) && !["list", "named", "group"].includes(field.kind)))
    return single({ ...field, kind: "yaml", choices: null, names: null }, path, form);
  return ({ list, named, group }[field.kind] ?? single)(field, path, form);
}

function frame(field, path, form, id, inner, { messages = mistakesAt(path, form), kind = "", extra = null } = {}) {
  const takeBack = () => put(form, path, null, id).then(() => focus(`#${id}`));
  return h(
    "div.field",
    { key: id, class: kind },
    h(
      "div.label",
      h("label", { for: id }, field.label),
      extra,
      form.isOwn(path) &&
        h(
          "button.reset",
          {
            type: "button",
            onclick: takeBack,
            title: "Take this back",
            "aria-label": `Reset ${field.label}`,
            tabindex: -1,
          },
          "↺",
        ),
    ),
    inner,
    complaints(messages, id),
    field.about && h("p.hint", { id: `${id}-hint` }, field.about),
  );
}

function single(field, path, form, options = {}) {
  const id = idOf(path);
  const messages = options.messages ?? mistakesAt(path, form);
  return frame(field, options.whole ?? path, form, id, input(field, path, form, messages.length > 0), {
    ...options,
    messages,
    kind: [(field.kind === "yaml" || field.is_wide) && "wide", form.isOwn(options.whole ?? path) && "own"]
      .filter(Boolean)
      .join(" "),
  });
}

function input(field, path, form, isWrong) {
  const [id, choices] = [idOf(path), field.is_open ? [] : namesOf(field)];
  const value = state.typing[id] ?? boxes().refused?.[id]?.typed ?? inline(form.read(path));
  const common = {
    id,
    value,
    "aria-invalid": isWrong,
    "aria-describedby": `${id}-mistake ${id}-hint`,
    "aria-label": field.label,
  };
  if (choices.length) {
    const known = choices.find((choice) => choice.toLowerCase() === value.toLowerCase());
    const choose = ({ target }) => {
      if (!form.keep) state.typing[id] = target.value;
      put(form, path, target.value || null);
    };
    return h(
      "select",
      { ...common, value: known ?? value, onchange: choose, class: !value && "unset" },
      (!field.is_needed || !value) && h("option", { value: "" }, field.default ? `${field.default} (usual)` : "—"),
      [...(value && !known ? [value] : []), ...choices].map((choice) =>
        h("option", { value: choice }, field.words?.[choice] ?? choice),
      ),
    );
  }
  const type = ({ target }) => {
    const typed = target.value;
    if (form.keep) put(form, path, typed);
    else
      editSoon(
        id,
        typed,
        form.edit(path, null)[0],
        () => form.edit(path, typed.trim() || null, field.kind === "yaml")[1],
      );
  };
  const props = {
    ...common,
    placeholder: field.default,
    autocomplete: "off",
    spellcheck: "false",
    oninput: type,
    onblur: form.keep ? null : () => leaveField(id),
  };
  if (value.includes("\n")) return h("textarea", { ...props, rows: 4 });
  return [
    h("input", { ...props, list: field.is_open && `${id}-names` }),
    field.is_open && suggestions(`${id}-names`, namesOf(field)),
  ];
}

const suggestions = (id, names) =>
  h(
    "datalist",
    { id },
    names.map((name) => h("option", { value: name })),
  );

/** A box whose text is added to something with Enter, or by picking one of `names`. */
export function adder(id, label, names, add, placeholder = "Add…") {
  const typed = boxes()[id] ?? "";
  const submit = async (text) => {
    if (!text.trim()) return;
    setBox(id, undefined);
    if (!(await add(text.trim()))) setBox(id, text);
  };
  const oninput = (event) => {
    const isPicked = !event.inputType || event.inputType === "insertReplacementText";
    if (isPicked && names.includes(event.target.value)) submit(event.target.value);
    else setBox(id, event.target.value);
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    submit(event.target.value);
  };
  return h(
    "div.adder",
    h("input", {
      id,
      value: typed,
      list: `${id}-names`,
      placeholder,
      autocomplete: "off",
      "aria-label": label,
      oninput,
      onkeydown,
    }),
    suggestions(`${id}-names`, names),
    typed && h("button", { type: "button", onclick: () => submit(typed).then(() => focus(`#${id}`)) }, "Add"),
  );
}

const remover = (label, onclick) =>
  h("button.remove", { type: "button", "aria-label": `Remove ${label}`, title: "Remove", onclick }, "×");

function list(field, path, form) {
  const [id, item] = [idOf(path), { names: field.names, ...field.item }];
  const now = () => [form.read(path) ?? []].flat();
  const items = now();
  const add = (value) => put(form, path, () => [...now(), value]);
  // Another removal may be on its way, so the item is looked for again.
  const without = (gone) => {
    const at = now().findIndex((each) => inline(each) === inline(gone));
    return now().filter((_, number) => number !== at);
  };
  const remove = (at) => put(form, path, () => without(items[at])).then(() => focus(`#${id}`));
  const short = item.fields?.find((each) => each.key === item.shorthand);
  const messages = mistakesAt(path, form, [...items.keys()]);
  if (item.kind !== "group") {
    const chips = items.map((each, at) => {
      const wrong = mistakesAt([...path, at], form);
      messages.push(...wrong);
      return h(
        "li.chip",
        { class: wrong.length > 0 && "wrong", title: aboutName(item, each) },
        h("bdi", inline(each)),
        remover(inline(each), () => remove(at)),
      );
    });
    const inner = h(
      "div.chips",
      chips.length > 0 && h("ul", chips),
      adder(id, `Add to ${field.label}`, namesOf(item), add, field.default),
    );
    return frame(field, path, form, id, inner, {
      messages,
      kind:
        (items.length > 1 ||
          field.is_wide ||
          (item.names in state.catalogue.lists && (field.is_common || items.length > 0))) &&
        "wide",
    });
  }
  const rows = items.map((_, at) => {
    const label = items.length > 1 || !item.names ? `${field.label.replace(/s$/, "")} ${at + 1}` : field.label;
    return group(
      { ...item, label },
      [...path, at],
      { ...form, isOwn: (inner) => inner.length > path.length + 1 && form.isOwn(inner) },
      remover(label, () => remove(at)),
    );
  });
  if (item.names) {
    const choose = ({ target }) => add({ [item.shorthand]: target.value });
    const more = h(
      "select.unset",
      { id, value: "", onchange: choose },
      h("option", { value: "" }, items.length ? "Add another…" : "—"),
      namesOf(item).map((name) => h("option", { value: name }, name)),
    );
    const isAsked = !items.length || state.shown[`${idOf([...path, 0])}-open`] || messages.length > 0;
    return [
      rows,
      isAsked &&
        frame(
          { ...field, label: items.length ? `Another of ${field.label.toLowerCase()}` : field.label },
          path,
          { ...form, isOwn: () => false },
          id,
          more,
          { messages },
        ),
    ];
  }
  const more = short
    ? adder(id, `Add to ${field.label}`, [], (text) => add({ [item.shorthand]: text }), field.default)
    : h("button", { id, type: "button", "aria-label": `Add to ${field.label}`, onclick: () => add({}) }, "+ Add one");
  return frame(field, path, form, id, h("div.items", rows, more), { messages, kind: "wide" });
}

function named(field, path, form) {
  const [id, names] = [idOf(path), Object.keys(form.read(path) ?? {})];
  const pending = (state.shown[`${id}-new`] ?? []).filter((name) => !names.includes(name));
  const add = (name) => {
    show(`${id}-new`, [...pending, name]);
    focus(`#${idOf([...path, name])}`);
    return true;
  };
  const rows = [...names, ...pending].map((name) => control({ ...field.item, label: name }, [...path, name], form));
  const inner = h(
    "div.items",
    rows.length > 0 && h("div.fields", rows),
    adder(id, `Add to ${field.label}`, [], add, "Add a name…"),
  );
  return frame(field, path, form, id, inner, {
    messages: mistakesAt(path, form, names),
    kind: rows.length > 0 && "wide",
  });
}

function group(field, path, form, extra = null) {
  const [id, value] = [idOf(path), form.read(path) ?? {}];
  const short = field.fields.find(
    (each) => each.key === field.shorthand && ["text", "choice", "number"].includes(each.kind),
  );
  const rest = field.fields.filter((each) => each !== short);
  const isInUse = Object.keys(value).some((key) => key !== short?.key);
  const isWrongWithin = rest.some((each) => mistakesUnder([...path, each.key], form).length);
  const isOpen = isWrongWithin || (state.shown[`${id}-open`] ?? (isInUse || (!short && extra !== null)));
  const toggle = { type: "button", "aria-expanded": isOpen, onclick: () => show(`${id}-open`, !isOpen) };
  const messages = mistakesAt(
    path,
    form,
    rest.map((each) => each.key),
  );
  const inner = isOpen && fieldsOf({ ...field, fields: rest }, path, form);
  if (!short) {
    const head = h("div.label", h("button.fold", { ...toggle, id }, field.label), extra);
    return h(
      "div.group.wide",
      { key: id, role: "group", "aria-label": field.label },
      head,
      complaints(messages, id),
      isOpen && field.about && h("p.hint", field.about),
      inner,
    );
  }
  const buttons = [h("button.details", { ...toggle, "aria-label": `Details of ${field.label}` }, "details"), extra];
  const refused = boxes().refused?.[idOf([...path, short.key])]?.message;
  const name = {
    ...short,
    label: field.label,
    names: field.names,
    is_wide: !field.names && short.kind === "text",
    is_needed: extra !== null,
  };
  return [
    single(name, [...path, short.key], form, {
      messages: [...messages, refused].filter(Boolean),
      extra: buttons,
      whole: path,
    }),
    isOpen &&
      h("div.group.wide", { key: `${id}-inner`, role: "group", "aria-label": `Details of ${field.label}` }, inner),
  ];
}

/** The fields of a group, with no frame around them. */
export function fieldsOf(field, path, form) {
  const key = `${idOf(path)}-all`;
  const matters = (each) =>
    each.is_common ||
    form.read([...path, each.key]) != null ||
    mistakesUnder([...path, each.key], form).length ||
    state.shown[`${key} ${each.key}`];
  const isLong = field.fields.length > FEW && field.fields.some((each) => each.is_common);
  const first = isLong ? field.fields.filter(matters) : field.fields;
  const rest = field.fields.filter((each) => !first.includes(each));
  // A field must not move or go while it is being used.
  for (const each of first) state.shown[`${key} ${each.key}`] = !state.shown[key] || state.shown[`${key} ${each.key}`];
  const isEarly = (each) => !isLong || each.is_common || state.shown[`${key} ${each.key}`];
  const shown = state.shown[key]
    ? [...field.fields.filter(isEarly), ...field.fields.filter((each) => !isEarly(each))]
    : first;
  const ordered = [...shown.filter((each) => !isBlock(each)), ...shown.filter(isBlock)];
  return [
    h(
      "div.fields",
      ordered.map((each) => control(each, [...path, each.key], form)),
    ),
    (rest.length > 0 || state.shown[key]) &&
      h(
        "button.link",
        { type: "button", "aria-expanded": Boolean(state.shown[key]), onclick: () => show(key, !state.shown[key]) },
        state.shown[key] ? "Show fewer" : `Show ${rest.length} more`,
      ),
  ];
}

/** These take a whole line, so they come last. */
const isBlock = (field) =>
  (field.kind === "group" && !field.shorthand) || (field.item?.kind === "group" && !field.item.names);

/** The mistakes under a path that none of these fields will show. */
export const strayMistakes = (path, fields) =>
  complaints(
    mistakesAt(
      path,
      null,
      fields.map((each) => each.key),
    ),
  );
