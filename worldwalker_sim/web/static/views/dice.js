// The exact odds of a roll, and the game's tables of one attack.

import { answerTo } from "../answer.js";
import { h } from "../dom.js";
import { complaints } from "../inputs.js";
import { ask, isRunning } from "../jobs.js";
import { question } from "../question.js";
import { setBox } from "../server.js";
import { boxes, show, state } from "../state.js";
import { choices } from "./lists.js";

const PAUSE_IN_TYPING = 250;
let timer = null;

function rolls() {
  const typed = boxes().rolls ?? state.catalogue.rolls[0];
  const wanted = typed
    .split(/[;\n]/)
    .map((roll) => roll.trim())
    .filter(Boolean);
  const { is_sound, revisions } = state.file;
  const isAsked = (job) => job?.revision === revisions.catalogue && String(job.options.rolls) === String(wanted);
  const key = JSON.stringify([wanted, revisions.catalogue]);
  if (wanted.length && state.shown.rolls !== key) {
    state.shown.rolls = key;
    clearTimeout(timer);
    timer = setTimeout(() => ask("odds", { rolls: wanted }), PAUSE_IN_TYPING);
  }
  const job = state.jobs.odds;
  const mistakes =
    wanted.length && isAsked(job) && job.state === "failed" ? job.mistakes.map((each) => each.message) : [];
  return [
    h(
      "div.field",
      h("label", { for: "rolls" }, "Type a roll"),
      h("input.roll", {
        id: "rolls",
        value: typed,
        autocomplete: "off",
        spellcheck: "false",
        "aria-invalid": mistakes.length > 0,
        "aria-describedby": "rolls-mistake rolls-hint",
        oninput: ({ target }) => setBox("rolls", target.value),
      }),
      complaints(mistakes, "rolls"),
      h(
        "p.hint",
        { id: "rolls-hint" },
        "To set several side by side, put a semicolon between them. ",
        !is_sound && "A house rule that has a mistake is left out.",
      ),
    ),
    h(
      "div.choices",
      h("span.hint", "Try:"),
      [...state.catalogue.rolls, "2d6; 1d12; 3d4"].map((roll) =>
        h("button", { onclick: () => setBox("rolls", roll) }, roll),
      ),
    ),
    !wanted.length
      ? h("p.empty", "Type a roll, or try one of those above.")
      : isAsked(state.answers.odds?.job)
        ? answerTo("odds")
        : !mistakes.length && h("p.empty", isRunning("odds") ? "Working it out…" : "…"),
  ];
}

function table(name) {
  const fields = Object.entries(state.catalogue.tables[name]).map(([key, usual]) => ({
    key,
    kind: "text",
    label: key[0].toUpperCase() + key.slice(1).replaceAll("_", " "),
    default: usual,
  }));
  const asked = (typed) => ({
    name,
    assume: Object.fromEntries(
      Object.entries(typed).filter(([key, value]) => value?.trim() && fields.some((field) => field.key === key)),
    ),
  });
  if (state.shown.attackTable !== name) {
    state.shown.attackTable = name;
    ask("table", asked(boxes().table ?? {}));
  }
  return [
    question("table", { fields, verb: "Work it out", asked, isPossible: true }),
    state.answers.table?.job.options.name === name && answerTo("table"),
  ];
}

export function diceView() {
  const tables = Object.keys(state.catalogue.tables);
  const chosen = tables.includes(state.shown.dice) ? state.shown.dice : "";
  return h(
    "section.card",
    h("h2", "The odds of a roll"),
    choices("What to work out", chosen, [["", "A roll"], ...tables.map((name) => [name, `Table of ${name}`])], (name) =>
      show("dice", name),
    ),
    chosen ? table(chosen) : rolls(),
  );
}
