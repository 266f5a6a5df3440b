// One field's box or list of choices, with its label and its mistakes.

import { h } from "./dom.js";
import { edit, editSoon, leaveField } from "./file.js";
import { fold } from "./forms.js";
import { setBox } from "./server.js";
import { boxes, focus, state } from "./state.js";

export const idOf = (path) =>
  `at-${path.map((key) => encodeURIComponent(key).replace(/[^a-zA-Z0-9]/g, (sign) => `_${sign.charCodeAt(0)}_`)).join("-")}`;

export const isNested = (value) => typeof value === "object" && value !== null;
const startsWith = (path, start) => start.every((key, at) => at < path.length && fold(key) === fold(path[at]));

export const mistakesUnder = (path, form) =>
  (form?.mistakes ?? state.file.mistakes).filter((each) => startsWith(each.path ?? [], path));

/** Those that no inner field shows. */
export function mistakesAt(path, form, innerKeys = []) {
  const own = mistakesUnder(path, form).filter(
    (each) => !innerKeys.some((key) => startsWith(each.path, [...path, key])),
  );
  return [...own.map((each) => each.message), boxes().refused?.[idOf(path)]?.message].filter(Boolean);
}

/** The command line sets examples in backticks. */
export const plainly = (text) => text.replace(/`([^`]*)`/g, "‘$1’");

export const complaints = (messages, id) =>
  messages.length > 0 && h("p.mistake", { id: id && `${id}-mistake`, role: "alert" }, plainly(messages.join(" ")));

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

export function aboutName(field, name) {
  const facts = state.catalogue.lists[field.names]?.find(
    (entry) => fold(entry.name) === fold(String(name).replace(/ ?\(.*/, "")),
  )?.facts;
  return facts?.about ?? facts?.description;
}

/** `value` may be a function, for one that depends on edits which are still on their way. */
export function put(form, path, value, id = idOf(path)) {
  const now = () => (value instanceof Function ? value() : value);
  if (form.keep) return Promise.resolve(setBox(...form.keep(path, now())) ?? true);
  return edit(form.edit(path, null)[0], () => form.edit(path, now())[1], { id });
}

export function frame(
  field,
  path,
  form,
  id,
  inner,
  { messages = mistakesAt(path, form), kind = "", extra = null } = {},
) {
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

export function single(field, path, form, options = {}) {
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
      // Another piece of gear does not take over the figures that were given to the last.
      if (field.replace && target.value) field.replace(target.value, id);
      else if (target.value || form.keep || !form.clear) put(form, path, target.value || null);
      else edit(...form.clear(path), { id });
    };
    return h(
      "select",
      { ...common, value: known ?? value, onchange: choose, class: !value && "unset" },
      (!field.is_needed || !value) &&
        h(
          "option",
          { value: "" },
          form.isOwn(path) ? "(take this back)" : field.default ? `${field.default} (usual)` : "—",
        ),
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
