// One fight, turn by turn.

import { dated, warnings, wholeTools } from "../answer.js";
import { FLOOR, board, icon, token } from "../board.js";
import { h } from "../dom.js";
import { askOnce, question } from "../question.js";
import { show, state } from "../state.js";

const SECONDS_A_STEP = 1.1;
const PICKS = { median: "A typical one", shortest: "The shortest", longest: "The longest" };
const FATES = { wounded: "dropped", spent: "Spent", absent: "not here" };
const DEFAULTS = { fight: "median" };
let player = null;

/** Whoever has dropped lies where they last stood. */
function figures(steps, at, sides) {
  return steps[at].characters
    .flatMap(({ name, side, fate, is_hurt }) => {
      const seen = steps
        .slice(0, at + 1)
        .map((step) => step.characters.find((each) => each.name === name)?.square)
        .findLast(Boolean);
      const look = fate === "standing" ? (is_hurt ? "hurt" : "") : "out";
      return seen && !["absent", "fled"].includes(fate) ? [{ name, side: sides.indexOf(side), at: seen, look }] : [];
    })
    .sort((a, b) => (b.look === "out") - (a.look === "out"));
}

function field(steps, at, sides) {
  const squares = steps.flatMap((step) => step.characters.map((each) => each.square)).filter(Boolean);
  if (!squares.length) return null;
  const [left, top] = [0, 1].map(
    (axis) => squares.reduce((least, square) => Math.min(least, square[axis]), Infinity) - 1,
  );
  const [right, bottom] = [0, 1].map(
    (axis) => squares.reduce((most, square) => Math.max(most, square[axis]), -Infinity) + 2,
  );
  const rows = steps[at].map.map((row) => row.replace(/\d/g, FLOOR));
  return board(rows, figures(steps, at, sides), {
    "aria-label": "Where everyone stands",
    ...(rows.length ? {} : { bounds: [left, top, right - left, bottom - top] }),
  });
}

function conditions(step, sides) {
  const row = ({ name, side, wounds, fate, is_hurt }) =>
    h(
      "li",
      { class: fate === "standing" ? is_hurt && "hurt" : "out" },
      icon(token({ name, side: sides.indexOf(side) })),
      h("bdi", name),
      h(
        "small",
        [fate !== "absent" && wounds, fate !== "standing" && (FATES[fate] ?? fate)].filter(Boolean).join(", "),
      ),
    );
  return h(
    "div.conditions",
    sides.map((side) =>
      h("div", h("h4", h("bdi", side)), h("ul", step.characters.filter((each) => each.side === side).map(row))),
    ),
  );
}

function stepper(answer) {
  const { steps } = answer.fields;
  const [key, last] = [`step ${answer.id}`, steps.length - 1];
  const at = state.shown[key] ?? 0;
  const sides = [...new Set(steps[0].characters.map((each) => each.side))];
  const stop = () => (player = clearInterval(player));
  const go = (to) => show(key, Math.min(last, Math.max(0, to)));
  const jump = (to) => () => {
    stop();
    go(to);
  };
  const play = () => {
    const onward = () => {
      const next = (state.shown[key] ?? 0) + 1;
      if (next >= last || state.tab !== "replay" || state.answers.replay !== answer) stop();
      go(next);
    };
    player = player ? stop() : setInterval(onward, 1000 * SECONDS_A_STEP);
    go(at === last ? 0 : at);
  };
  const nextRound = steps.findIndex((step) => step.round > steps[at].round);
  const [first, ...details] = steps[at].lines;
  return [
    h("h3", answer.title),
    h("p", answer.findings.slice(0, 2).join(" ")),
    field(steps, at, sides),
    h(
      "div.stepper",
      { role: "group", "aria-label": "Step through the fight" },
      h("button", { onclick: jump(at - 1), "aria-disabled": !at }, "‹ Back"),
      h("button.primary", { onclick: jump(at + 1), "aria-disabled": at === last }, "Next ›"),
      h("button", { onclick: jump(nextRound < 0 ? last : nextRound), "aria-disabled": at === last }, "Next round »"),
      h("button", { onclick: play }, player ? "Pause" : "Play"),
      h("input", {
        type: "range",
        min: 0,
        max: last,
        value: at,
        "aria-label": "Step",
        oninput: ({ target }) => jump(Number(target.value))(),
      }),
    ),
    h(
      "div.moment",
      h(
        "div.told",
        { "aria-live": "polite", tabindex: 0 },
        h(
          "h4",
          steps[at].round ? `Round ${steps[at].round}` : "Before the fight",
          h("small", ` step ${at + 1} of ${last + 1}`),
        ),
        h("p", { class: steps[at].round > 0 && "lead" }, first ?? "The sides take their places."),
        details.map((line) => h("p", line)),
      ),
      conditions(steps[at], sides),
    ),
    warnings(answer.warnings),
    wholeTools(answer),
  ];
}

export function replayView() {
  askOnce("replay", DEFAULTS);
  const numbers = Array.from({ length: 20 }, (_, number) => String(number));
  const fields = [
    {
      key: "fight",
      label: "Which fight",
      kind: "choice",
      choices: [...Object.keys(PICKS), ...numbers],
      words: { ...PICKS, ...Object.fromEntries(numbers.map((each) => [each, `Number ${each}`])) },
      is_needed: true,
    },
    {
      key: "dies",
      label: "In which this one dies",
      kind: "choice",
      choices: [...new Set(state.file.figures.map((each) => each.name))],
    },
  ];
  const asked = ({ fight, dies }) => ({ fight: dies && !(fight in PICKS) ? "median" : fight, dies });
  return h(
    "section.card",
    h("h2", "Watch one fight"),
    question("replay", { fields, defaults: DEFAULTS, verb: "Replay", asked }),
    state.answers.replay && dated("replay", stepper(state.answers.replay)),
  );
}
