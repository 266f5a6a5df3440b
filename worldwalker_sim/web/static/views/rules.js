// House rules, new figures for what is built in, and homebrew.

import { h } from "../dom.js";
import { control, fieldsOf, strayMistakes } from "../fields.js";
import { adder, complaints, mistakesUnder } from "../inputs.js";
import { edit, setAddress } from "../file.js";
import { changesForm, entryNamed, fieldAt, fold, rulesForm, scenarioForm } from "../forms.js";
import { setBox } from "../server.js";
import { boxes, focus, state } from "../state.js";
import { compareNow } from "./balance.js";
import { asATable, choices, matches, searchBox } from "./lists.js";

const MOST_WORDS = 40;

const choose = (kind, name) => setBox("entry", { kind, name });
const ownOf = (kind) => Object.keys(state.file.in_force[kind] ?? {});
const changedOf = (kind) => Object.keys(state.file.in_force.changes?.[kind] ?? {});
const isAmong = (name, names) => names.some((each) => fold(each) === fold(name));

function vocabulary() {
  const [typed, groups] = [state.shown["find-words"] ?? "", Object.entries(state.catalogue.vocabulary)];
  const group = ([heading, words]) => {
    const found = Object.entries(words).filter((pair) => matches(typed, pair));
    return (
      found.length > 0 &&
      h(
        "details",
        { key: heading, open: Boolean(typed) && found.length < MOST_WORDS },
        h("summary", `${heading} (${found.length})`),
        h(
          "dl.words",
          found.map(([word, meaning]) => [h("dt", word), h("dd", meaning)]),
        ),
      )
    );
  };
  return (
    groups.length > 0 &&
    h("div.group", h("h3", "Words that a rule can use"), searchBox("find-words", "Search the words"), groups.map(group))
  );
}

function maker(kind, like, placeholder) {
  const id = like ? "copy-entry" : "new-entry";
  const hasRules = fieldAt(kind, "", "rules");
  const make = async (name) => {
    if (
      !(await edit(
        "new entry",
        {
          kind,
          name,
          like: like ?? (hasRules ? { rules: [{ modifies: hasRules.item.fields[0].choices[0], by: "1" }] } : {}),
        },
        { id },
      ))
    )
      return false;
    choose(kind, name.replace(/\s+/g, " "));
    focus("#entry");
    return true;
  };
  return (
    state.catalogue.homebrew.includes(kind) && [
      adder(id, placeholder, [], make, placeholder),
      complaints([boxes().refused?.[id]?.message].filter(Boolean)),
    ]
  );
}

function entryView(kind, name) {
  const entry = state.catalogue.lists[kind].find((each) => fold(each.name) === fold(name));
  const isOwn = isAmong(name, ownOf(kind));
  if (!entry && !isOwn && !isAmong(name, changedOf(kind))) return null;
  const [field, path] = isOwn
    ? [fieldAt(kind, name), [kind, name]]
    : [fieldAt("changes", kind, name), ["changes", kind, name]];
  const form = isOwn ? scenarioForm : changesForm(kind, name, entry?.written);
  const hasRules = field.fields.some((each) => each.key === "numbers");
  const numbers = isOwn
    ? []
    : Object.keys(entry?.written?.numbers ?? {}).map((key) => ({ key, kind: "text", label: key.replaceAll("_", " ") }));
  const fields = field.fields.filter((each) => isOwn || !["numbers", "based_on", "name"].includes(each.key));
  const isFolded = !isOwn && fields.some((each) => each.key === "rules");
  const isWritten =
    entryNamed(isOwn ? state.file.written[kind] : state.file.written.changes?.[kind], name) !== undefined;
  const price = () => {
    state.tab = "balance";
    setAddress();
    compareNow(isOwn || !isWritten ? { what: kind, only: [name] } : { what: "changes" });
  };
  return h(
    "div.entry",
    { key: `${kind} ${name}`, id: "entry", tabindex: -1 },
    h("h3", h("bdi", name)),
    !isOwn &&
      h(
        "p",
        entry?.facts.about,
        " ",
        h(
          "span.hint",
          isWritten ? "Changed for everyone in this file." : "What you change here holds for everyone in this file.",
        ),
      ),
    strayMistakes(path, [...numbers, ...fields]),
    numbers.length > 0 &&
      h(
        "div.fields",
        numbers.map((each) => control(each, [...path, each.key], form)),
      ),
    isFolded
      ? h(
          "details",
          { open: mistakesUnder([...path, "rules"]).length > 0 },
          h("summary", "Its rules"),
          fieldsOf({ fields }, path, form),
        )
      : fieldsOf({ fields }, path, form),
    h(
      "div.actions",
      (isWritten || state.catalogue.comparisons.includes(kind)) &&
        h(
          "button.primary",
          { onclick: price, disabled: !state.file.is_sound },
          isWritten && !isOwn ? "What do my changes do?" : "What is it worth?",
        ),
      isWritten &&
        h("button", { onclick: () => edit("set", { path, value: null }) }, isOwn ? "Delete it" : "Back to the book"),
      entry?.written && maker(kind, entry.written, "Copy it under a new name…"),
    ),
    hasRules && isOwn && vocabulary(),
  );
}

function browser(kind, name) {
  const [own, changed] = [ownOf(kind), changedOf(kind)];
  const listed = state.catalogue.lists[kind];
  const inTheBook = listed.map((entry) => entry.name).filter((each) => !isAmong(each, own));
  const names = [...own, ...changed.filter((each) => !isAmong(each, [...own, ...inTheBook])), ...inTheBook];
  const about = (each) => listed.find((entry) => entry.name === each)?.facts.about;
  const found = names.filter((each) => matches(state.shown["find-entries"] ?? "", each, about(each)));
  const mark = (each) => (isAmong(each, own) ? "yours" : isAmong(each, changed) && "changed");
  const pick = (each) => {
    choose(kind, each);
    focus("#entry");
  };
  return h(
    "div.browser",
    h(
      "div.names",
      searchBox("find-entries", "Search"),
      maker(kind, null, "Name a new one…"),
      h(
        "ul",
        found.map((each) =>
          h(
            "li",
            { key: each },
            h(
              "button",
              { "aria-pressed": fold(each) === fold(name ?? ""), onclick: () => pick(each) },
              h("bdi", each),
              mark(each) && h("small", mark(each)),
            ),
          ),
        ),
      ),
      !found.length && h("p.hint", "Nothing matches that."),
    ),
    (name && entryView(kind, name)) || h("p.empty", "Pick one to change its figures, or name a new one of your own."),
  );
}

export function rulesView() {
  const kinds = fieldAt("changes").fields.filter((each) => state.catalogue.lists[each.key]);
  const chosen = boxes().entry;
  const { kind, name } =
    chosen?.kind === "rules" || kinds.some((each) => each.key === chosen?.kind) ? chosen : { kind: kinds[0].key };
  const count = (key) => ownOf(key).length + changedOf(key).length;
  const tab = (key, label) => [key, [label, count(key) > 0 && h("span.count", count(key))]];
  return h(
    "section.card",
    h("h2", "Change the game"),
    choices(
      "What to change",
      kind,
      [...kinds.map((each) => tab(each.key, each.label)), tab("rules", "House rules")],
      (key) => choose(key),
    ),
    kind === "rules"
      ? [
          strayMistakes(["rules"], fieldAt("rules").fields),
          h("div.house-rules", fieldsOf(fieldAt("rules"), ["rules"], rulesForm)),
        ]
      : browser(kind, name),
    asATable(kind),
  );
}
