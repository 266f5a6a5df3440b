// The controls for any field that the server describes: groups, lists and things by name. No game's key is named here.

import { h } from "./dom.js";
import { fold } from "./forms.js";
import {
  aboutName,
  adder,
  complaints,
  frame,
  idOf,
  inline,
  isNested,
  mistakesAt,
  mistakesUnder,
  namesOf,
  put,
  single,
} from "./inputs.js";
import { boxes, focus, show, state } from "./state.js";

/** A group with more fields than this shows only the common ones and those in use, until it is asked for all. */
const FEW = 8;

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
    const label =
      items.length > 1 || !item.names ? `${item.label ?? field.label.replace(/s$/, "")} ${at + 1}` : field.label;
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
  return frame(field, path, form, id, h("div.items", rows, !field.is_fixed && more), { messages, kind: "wide" });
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
  const base = state.catalogue.lists[field.names]?.find(
    (entry) => fold(entry.name) === fold(value[short?.key]),
  )?.written;
  const rest = field.fields
    .filter((each) => each !== short)
    .map((each) => (base?.[each.key] == null ? each : { ...each, default: inline(base[each.key]) }));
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
    replace:
      field.names &&
      ((to, from) => put(form, path, { ...(value.name && { name: value.name }), [short.key]: to }, from)),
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
