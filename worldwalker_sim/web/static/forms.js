// A form says where fields get their values and send them. Paths are lists of keys, as in the scenario.
//   read(path)   the value in force       isOwn(path)  whether there is something of the user's to take back
//   edit(path, value, isYaml)   the action and details that would set it, with null to take it back

import { boxes, state } from "./state.js";

export const valueAt = (holder, path) =>
  path.reduce((inner, key) => (inner && Object.hasOwn(Object(inner), key) ? inner[key] : undefined), holder);

/** A name without its case, spaces and punctuation, much as the program compares them. */
export const fold = (name) =>
  String(name)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "") || String(name);

export const entryNamed = (holder, name) => Object.entries(holder ?? {}).find(([key]) => fold(key) === fold(name))?.[1];

export const fieldAt = (...keys) =>
  keys.reduce((field, key) => field?.item ?? field?.fields?.find((each) => each.key === key), state.catalogue.fields);

/** The top-level keys that are not edited under Fight. Homebrew is under Rules too. */
export const VIEW_OF_KEY = {
  ...{ map: "map", rules: "rules", changes: "rules", claims: "balance", budget: "balance", report: "balance" },
  ...Object.fromEntries(["format", "ruleset", "sweep", "compare", "tune", "tournament"].map((key) => [key, "text"])),
};

const set = (path, value, is_yaml) => ["set", { path, value, is_yaml }];

function withValue(holder, [key, ...rest], value) {
  const copy = typeof key === "number" ? [...(holder ?? [])] : { ...holder };
  if (rest.length) copy[key] = withValue(copy[key], rest, value);
  else if (value !== null) copy[key] = value;
  else if (Array.isArray(copy)) copy.splice(key, 1);
  else delete copy[key];
  return copy;
}

/** Values that may come from elsewhere: from an included file, a character's base or the rulebook. */
function over(start, inherited, own) {
  const inner = (path) => path.slice(start.length);
  return {
    read: (path) => valueAt(own(), inner(path)) ?? valueAt(inherited(), inner(path)),
    isOwn: (path) => valueAt(own(), inner(path)) !== undefined,
    edit: set,
  };
}

export const scenarioForm = over(
  [],
  () => state.file.in_force,
  () => state.file.written,
);

/** `clear` is for choosing nothing, which on a sheet can also mean doing without what its base has. */
export const sheetForm = (name) => ({
  ...over(
    ["characters", name],
    () => entryNamed(state.file.sheets, name),
    () => entryNamed(state.file.written.characters, name),
  ),
  clear: (path) => ["clear", { path }],
});

export const rulesForm = over(
  ["rules"],
  () => Object.fromEntries(state.catalogue.lists.rules.map((rule) => [rule.name, rule.written])),
  () => state.file.written.rules,
);

/** Under `changes` a key replaces the book's whole, so a change within one starts from a copy. */
export function changesForm(kind, name, book) {
  const start = ["changes", kind, name];
  const form = over(
    start,
    () => ({ ...book?.numbers, ...book }),
    () => entryNamed(state.file.written.changes?.[kind], name),
  );
  const edit = (path, value, isYaml) => {
    const key = path.slice(0, start.length + 1);
    if (path.length === key.length || form.isOwn(key)) return set(path, value, isYaml);
    return ["set", { path, value, is_yaml: isYaml, first: [key, form.read(key) ?? null] }];
  };
  return { ...form, edit };
}

export function rowForm(side, row, name) {
  const start = state.file.sides[side].path.length + 1;
  const keys = () => state.file.sides[side].rows[row].keys;
  const read = (path) => valueAt(keys(), path.slice(start));
  return {
    read,
    isOwn: (path) => read(path) !== undefined,
    edit: (path, value) => ["change row", { side, row, name, key: path[start], value }],
  };
}

/** The options of a question, which are no part of the file. */
export function questionForm(command, defaults) {
  const options = () => boxes()[command] ?? defaults;
  return {
    options,
    read: (path) => valueAt(options(), path.slice(1)),
    isOwn: () => false,
    keep: (path, value) => [command, withValue(options(), path.slice(1), value)],
  };
}
