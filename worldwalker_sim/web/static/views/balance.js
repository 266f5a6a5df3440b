// The designer's questions.

import { edit } from "../file.js";
import { isCurrent } from "../jobs.js";
import { answerTo } from "../answer.js";
import { h } from "../dom.js";
import { control, fieldsOf } from "../fields.js";
import { complaints, inline } from "../inputs.js";
import { fieldAt, scenarioForm } from "../forms.js";
import { question, run } from "../question.js";
import { setBox } from "../server.js";
import { boxes, focus, say, state } from "../state.js";
import { choices } from "./lists.js";

const [QUICK, PANEL, EACH_OTHER] = ["1000", "A panel of varied foes", "Each other: the metagame"];
const EFFORT = {
  key: "fights",
  label: "Fights for each figure",
  kind: "choice",
  choices: [QUICK, "100000", "1000000"],
  words: { [QUICK]: "1,000: a quick look", 100000: "100,000", 1000000: "1,000,000" },
  default: "Enough",
};

const fighters = () => [...new Set(state.file.sides.flatMap((side) => side.rows.map((row) => row.character)))];
const allNames = (kind) => state.catalogue.lists[kind]?.map((entry) => entry.name) ?? [];
const measure = (label) => ({
  key: "measure",
  label,
  kind: "choice",
  choices: Object.keys(state.catalogue.measures),
  words: state.catalogue.measures,
  default: "Win",
});
const forWhom = (isInTheFight) => ({
  key: "for_",
  label: "For whom",
  kind: "choice",
  choices: isInTheFight ? fighters() : allNames("characters"),
  default: fighters()[0] ?? "A stock fighter",
});

/** Paths that are worth varying here, each with values to start from. */
function paths() {
  const { sides, in_force } = state.file;
  const sheet = fieldAt("characters").item.fields.filter(
    (field) =>
      field.is_common &&
      (field.choices?.length > 2 ||
        ["weapons", "armor", "shields"].includes(field.names ?? field.item?.names) ||
        field.kind === "number"),
  );
  const around = (value) =>
    /^-?\d+$/.test(value) ? `${Math.max(Math.min(0, value), value - 2)}..${Number(value) + 2}` : "all";
  const values = (name, field) =>
    field.kind === "number"
      ? around(state.file.sheets[name]?.[field.key] ?? "10")
      : field.choices?.length > 7
        ? `${field.choices[2]}..${field.choices[6]}`
        : "all";
  const entries = state.catalogue.homebrew.flatMap((kind) =>
    Object.entries({ ...in_force[kind], ...in_force.changes?.[kind] }),
  );
  const figures = entries.flatMap(([name, entry]) =>
    Object.entries({ ...entry, ...entry?.numbers })
      .filter(([, value]) => /^-?\d+$/.test(value))
      .map(([key, value]) => [`${name}.${key}`, around(value)]),
  );
  return new Map([
    ...figures,
    ...sides
      .slice(1)
      .flatMap((side) =>
        side.rows
          .filter((row) => !row.keys.at)
          .map((row) => [`${row.character}.count`, `${Math.max(1, row.count - 2)}..${row.count + 2}`]),
      ),
    ...fighters().flatMap((name) => sheet.map((field) => [`${name}.${field.key}`, values(name, field)])),
    ["distance", "1..21 step 5"],
    ...fieldAt("rules")
      .fields.filter((field) => field.choices)
      .map((field) => [`rules.${field.key}`, field.choices.join(", ")]),
  ]);
}

/** A line for each path, with its values. */
const varied = (command) => ({
  key: "vary",
  draw(form) {
    const [known, lines] = [paths(), form.options().vary ?? []];
    const keep = (changed) => setBox(command, { ...form.options(), vary: changed });
    const line = ({ path, values }, at) => {
      const change = (more) => keep(lines.with(at, { path, values, ...more }));
      const isOther = !known.has(path);
      return h(
        "div.vary",
        h(
          "select",
          {
            "aria-label": `What to vary ${at + 1}`,
            value: isOther ? "" : path,
            onchange: ({ target }) => change({ path: target.value, values: known.get(target.value) ?? "" }),
          },
          [...known.keys()].map((each) =>
            h("option", { value: each }, each.replace(/\.(?=[^.]*$)/, ": ").replaceAll("_", " ")),
          ),
          h("option", { value: "" }, "Something else…"),
        ),
        isOther &&
          h("input", {
            "aria-label": `Path ${at + 1}`,
            value: path,
            placeholder: "Heavy Rigid.ddf",
            onchange: ({ target }) => change({ path: target.value }),
            oninput: ({ target }) => (lines[at].path = target.value),
          }),
        h("input", {
          "aria-label": `Values ${at + 1}`,
          value: values,
          "aria-invalid": wrong.length > 0,
          oninput: ({ target }) => change({ values: target.value }),
        }),
        h(
          "button.remove",
          { type: "button", "aria-label": `Remove line ${at + 1}`, onclick: () => keep(lines.toSpliced(at, 1)) },
          "×",
        ),
      );
    };
    const wrong = form.mistakes.filter((each) => each.path[1] === "vary").map((each) => each.message);
    const [path, values] = [...known].find(([each]) => !lines.some((other) => other.path === each)) ?? ["", ""];
    return h(
      "div.field.wide",
      { key: "vary" },
      h("div.label", "What to vary, and through which values"),
      lines.map(line),
      complaints(wrong),
      h(
        "p.hint",
        "Values are a range such as 1..6 or Fair..Superb, a list with commas, or all. To move two things together, choose Something else and join their paths with +.",
      ),
      h(
        "div.actions",
        h(
          "button",
          { type: "button", onclick: () => keep([...lines, { path, values }]) },
          lines.length ? "+ Vary another too" : "+ Vary something",
        ),
      ),
    );
  },
});

/** The file's own question if it has one, or else one that is ready to run. */
function withLines(command, fallback = {}) {
  const { vary, ...rest } = state.file.questions[command] ?? fallback;
  const lines = Object.entries(vary ?? {}).map(([path, values]) => ({
    path,
    values: Array.isArray(values) ? values.map((each) => inline(each)).join(", ") : (values ?? ""),
  }));
  return { ...rest, vary: vary ? lines : [...paths()].slice(0, 1).map(([path, values]) => ({ path, values })) };
}

const asFlags = (options) => ({
  ...options,
  vary: (options.vary ?? []).map(({ path, values }) => (values.trim() ? `${path}=${values}` : path)),
});
const compared = (options) => ({
  ...options,
  for_: options.for_ || fighters()[0],
  pairs: options.pairs === "yes",
  panel: options.panel === PANEL,
});

export function compareNow(options) {
  setBox("question", "compare");
  setBox("compare", { ...boxes().compare, only: [], pairs: "", ...options });
  run("compare", () => compared(boxes().compare));
  focus("#run-compare");
}

const QUESTIONS = {
  compare: [
    "Compare",
    "Which option is best, and by how much? A long list, such as every ability, takes some minutes.",
    () => {
      const defaults = state.file.questions.compare ?? { what: state.catalogue.comparisons[0] };
      const { what, panel } = boxes().compare ?? defaults;
      const fields = [
        { key: "what", label: "Compare", kind: "choice", choices: state.catalogue.comparisons, is_needed: true },
        ...(state.file.has_fight
          ? [{ key: "panel", label: "Against", kind: "choice", choices: [PANEL], default: "These foes" }]
          : []),
        forWhom(state.file.has_fight && !panel),
        {
          key: "only",
          label: "Only these",
          kind: "list",
          item: { kind: "text", choices: allNames(what) },
          default: "All of them",
        },
        { key: "pairs", label: "Two at a time", kind: "choice", choices: ["yes"], default: "no" },
      ];
      return { fields, defaults, asked: compared, isPossible: state.file.is_sound };
    },
  ],
  sweep: [
    "Sweep",
    "How do the odds move as something changes?",
    () => ({ fields: [varied("sweep"), measure("Draw")], defaults: withLines("sweep"), asked: asFlags }),
  ],
  tournament: [
    "Tournament",
    "Who beats whom, one against one?",
    () => ({
      fields: [
        {
          key: "only",
          label: "Entrants",
          kind: "list",
          is_wide: true,
          item: { kind: "text", choices: allNames("characters") },
          default: "Everyone in this file",
        },
      ],
      defaults: state.file.questions.tournament ?? {},
      isPossible: state.file.is_sound,
    }),
  ],
  check: [
    "Claims",
    "Do my balance claims still hold?",
    () => ({ verb: "Check the claims", isPossible: state.file.is_sound }),
  ],
  tune: [
    "Tune",
    "What must change to hit a rating or a chance, or to pass my claims?",
    () => ({
      fields: [
        varied("tune"),
        {
          key: "target",
          label: "Target",
          kind: "text",
          choices: [...state.catalogue.ratings, "claims"],
          is_open: true,
          default: "50%",
          about: "A rating such as Hard, a chance such as 50%, a length such as 8 rounds, or claims.",
        },
        measure("If a chance or a length, which"),
        ...(state.file.questions.tune?.option
          ? [{ key: "option", label: "Or the worth of", kind: "text" }, forWhom(state.file.has_fight)]
          : []),
      ],
      defaults: withLines("tune", { target: "Hard" }),
      asked: asFlags,
    }),
  ],
  optimize: [
    "Best builds",
    "What is the strongest build within a budget? With every ability to choose from, it takes some minutes.",
    () => ({
      verb: "Find the best builds",
      fields: [
        forWhom(state.file.has_fight),
        {
          key: "metagame",
          label: "Against",
          kind: "choice",
          choices: [EACH_OTHER],
          default: state.file.has_fight ? "These foes" : PANEL,
        },
      ],
      asked: (options) => ({ ...options, metagame: options.metagame === EACH_OTHER }),
      isPossible: state.file.is_sound,
    }),
  ],
  duel: ["Duel", "Who wins, how fast, and how hurt?", () => ({ verb: "Play it" })],
  report: [
    "Report",
    "One page to publish: the fight, the claims and any questions that the file asks.",
    () => ({ verb: "Make the report", isPossible: state.file.is_sound }),
  ],
};

function claims() {
  const [first = "Party", second = "Foes"] = state.file.sides.map((side) => side.name);
  const about = `Such as: ${first} beats ${second} 45-55% · ${first} wins at least 80% · any_dead is under 5% · mean_rounds is under 12 · no weapon is worth more than one step · no build within the budget wins over 70%`;
  return h(
    "div.fields",
    control({ ...fieldAt("claims"), about, default: "Write a claim, and press Enter" }, ["claims"], scenarioForm),
  );
}

function applier() {
  const answer = state.answers.tune;
  const changes = Object.entries(answer?.fields.changes ?? {});
  const apply = async () =>
    (await edit("apply", { changes: answer.fields.changes })) && say("The change is made. Undo takes it back.");
  const words = changes.map(([path, value]) => `${path.replace(/\.(?=[^.]*$)/, ": ")} ${inline(value)}`).join("; ");
  return (
    changes.length > 0 &&
    isCurrent(answer.job) &&
    state.jobs.tune.id === answer.job.id &&
    h("div.actions", h("button.primary", { onclick: apply }, "Make this change"), h("span", words))
  );
}

export function balanceView() {
  const command = boxes().question in QUESTIONS ? boxes().question : "compare";
  const [label, asks, describe] = QUESTIONS[command];
  const { fields = [], ...rest } = describe();
  return h(
    "section.card",
    h("h2", "Find what is broken"),
    choices(
      "Question",
      command,
      Object.entries(QUESTIONS).map(([key, [words]]) => [key, words]),
      (key) => setBox("question", key),
    ),
    h("p.lead", asks),
    command === "check" && claims(),
    command === "optimize" && fieldsOf({ fields: fieldAt("budget").fields }, ["budget"], scenarioForm),
    command === "report" && fieldsOf({ fields: fieldAt("report").fields }, ["report"], scenarioForm),
    question(command, {
      verb: command === "tournament" ? "Run the tournament" : label,
      fields: [...fields, EFFORT],
      ...rest,
    }),
    command === "tune" && applier(),
    answerTo(command),
  );
}
