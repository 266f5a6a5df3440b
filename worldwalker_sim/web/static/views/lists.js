// Choosing and searching among many.

import { answerTo } from "../answer.js";
import { h } from "../dom.js";
import { ask } from "../jobs.js";
import { show, state } from "../state.js";

export const choices = (label, current, all, onchoose) =>
  h(
    "div.choices",
    { role: "group", "aria-label": label },
    all.map(([value, words]) =>
      h("button", { "aria-pressed": value === current, onclick: () => onchoose(value) }, words),
    ),
  );

/** Whether every word that was typed is somewhere in these. */
export function matches(typed, ...texts) {
  const all = JSON.stringify(texts).toLowerCase();
  return typed
    .toLowerCase()
    .split(/\s+/)
    .every((word) => all.includes(word) || all.includes(word.replace(/s$/, "")));
}

export const searchBox = (id, label) =>
  h("input", {
    id,
    type: "search",
    value: state.shown[id] ?? "",
    placeholder: label,
    "aria-label": label,
    oninput: ({ target }) => show(id, target.value),
  });

/** A whole list of the catalogue as a table, to download or post. */
export function asATable(kind) {
  const isShown = state.shown.table === kind;
  const toggle = () => {
    show("table", isShown ? null : kind);
    if (!isShown) ask("list", { kind });
  };
  return [
    h("button.link", { "aria-expanded": isShown, onclick: toggle }, "The whole list, as a table to post"),
    isShown && state.answers.list?.job.options.kind === kind && answerTo("list"),
  ];
}
