// Painting the map and placing figures, by pointer or by keyboard.

import { FLOOR, board, icon, meaningOf, square, token } from "../board.js";
import { h } from "../dom.js";
import { complaints, mistakesUnder } from "../inputs.js";
import { edit } from "../file.js";
import { fold, valueAt } from "../forms.js";
import { show, state } from "../state.js";

const LONGEST_SIDE = 60;
const OWN = "own";
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const encounter = () => (state.file.in_force.day?.[state.shown.encounter] ? state.shown.encounter : 0);
const mapPath = () => (state.file.in_force.day ? ["day", encounter(), "map"] : ["map"]);
const isHere = (side) => side.path[0] !== "day" || side.encounter === encounter();
const rank = (number) => (state.file.sides[number].path[0] === "day" ? 1 : number);

/** The rows, which are none on open ground, and the preset's name if it is one. */
function ground() {
  const written = valueAt(state.file.in_force, mapPath()) ?? state.file.in_force.map ?? "";
  const preset = state.catalogue.lists.maps?.find((entry) => fold(entry.name) === fold(written));
  const text = preset?.written ?? [written].flat().join("\n").trim();
  const rows = /^[a-z ]*$/i.test(text)
    ? []
    : text
        .split(text.includes("\n") ? "\n" : " ")
        .map((row) => row.replace(/\s/g, "").replaceAll("…", "...").replaceAll("x", "X").replaceAll("O", "o"));
  return {
    preset: preset?.name,
    rows:
      state.shown.painted ??
      rows
        .filter(Boolean)
        .slice(0, LONGEST_SIDE)
        .map((row) => row.slice(0, LONGEST_SIDE)),
  };
}

function figures() {
  return state.file.figures
    .filter((each) => isHere(state.file.sides[each.side]))
    .map((each) => {
      const key = [each.side, each.row, each.copy].join("-");
      const at =
        (state.shown.dragged?.key === key && state.shown.dragged.at) || each.square || each.starts[encounter()];
      return {
        figure: each,
        key,
        name: each.name,
        side: rank(each.side),
        at,
        look: `${each.square ? "" : "loose"} ${state.shown.tool === key ? "chosen" : ""}`,
      };
    });
}

export function mapPreview() {
  const { rows } = state.catalogue.map_signs.length ? ground() : { rows: [] };
  return (
    rows.length > 0 &&
    board(
      rows.map((row) => row.replace(/\d/g, FLOOR)),
      figures()
        .filter((each) => each.at)
        .map((each) => ({ ...each, look: "" })),
      { "aria-label": "The map" },
    )
  );
}

async function draw(rows, action = "set") {
  show("painted", rows);
  await edit(action, { path: mapPath(), value: `${rows.join("\n")}\n` });
  if (state.shown.painted === rows) show("painted", null);
}

/** A walled room, with starting squares at each end for the first two sides. */
function room() {
  const counts = [0, 1].map((side) => figures().filter((each) => each.side === side).length);
  const [wall] = state.catalogue.map_signs[0];
  const depth = Math.max(2, Math.ceil(Math.max(...counts) / 5));
  const line = (first, second) =>
    `${wall}${FLOOR}${first.repeat(depth)}${FLOOR.repeat(8)}${second.repeat(depth)}${FLOOR}${wall}`;
  const edge = [wall.repeat(line("1", "2").length), line(FLOOR, FLOOR)];
  return [...edge, ...Array(5).fill(line("1", "2")), ...edge.reverse()];
}

/** It grows and shrinks at the last line but one, so that the outer wall stays. */
function resized(lines, length) {
  const [inner, last] = [lines.slice(0, -1), lines.at(-1)];
  const filler = (line) => (line.length > 1 ? line.replace(/\d/g, FLOOR) : /\d/.test(line) ? FLOOR : line);
  return [...Array.from({ length: length - 1 }, (_, at) => inner[at] ?? filler(inner.at(-1) ?? last)), last];
}

function sizes(rows) {
  const box = (label, value, resize) =>
    h(
      "label.field",
      label,
      h("input", {
        type: "number",
        min: 3,
        max: LONGEST_SIDE,
        value: state.shown[label] ?? value,
        oninput: ({ target }) => show(label, target.value),
        onchange: ({ target }) => {
          show(label, null);
          draw(resize(Math.min(LONGEST_SIDE, Math.max(3, Math.round(target.value) || value))));
        },
      }),
    );
  return [
    box("Width", rows[0].length, (width) => rows.map((row) => resized([...row], width).join(""))),
    box("Height", rows.length, (height) => resized(rows, height)),
  ];
}

/** In a day, a square of the party's would hold on every encounter's map, so they keep to their starting squares. */
const isFree = (figure) => figure.side > 0 || figure.square || !(state.file.in_force.day?.length > 1);

const place = ({ side, row, character, copy }, at) => edit("place", { side, row, name: character, copy, square: at });

function painter(rows) {
  const [all, tool] = [figures(), state.shown.tool ?? state.catalogue.map_signs[0][0]];
  const cursor = state.shown.cursor ?? [0, 0];
  const width = Math.max(...rows.map((row) => row.length));
  const figureAt = (at) => all.find((each) => String(each.at) === String(at));
  const inside = ([x, y]) => [Math.min(width - 1, Math.max(0, x)), Math.min(rows.length - 1, Math.max(0, y))];
  const under = ({ currentTarget, clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM().inverse());
    return inside([Math.floor(x / 10), Math.floor(y / 10)]);
  };
  const painted = (before, [x, y]) =>
    before.map((row, at) => (at === y ? row.padEnd(width, FLOOR).slice(0, x) + tool + row.slice(x + 1) : row));
  const inHand = all.find((each) => each.key === tool);

  const onpointerdown = (event) => {
    if (event.button) return;
    const at = under(event);
    const moved = [figureAt(at), inHand].find((each) => each && isFree(each.figure));
    event.currentTarget.setPointerCapture(event.pointerId);
    Object.assign(state.shown, { cursor: at, stroke: at, dragged: moved && { key: moved.key, at, from: moved.at } });
    if (moved) show("tool", moved.key);
    else if (tool.length === 1) show("painted", painted(rows, at));
  };
  const onpointermove = (event) => {
    const [from, at] = [state.shown.stroke, under(event)];
    if (!from || String(from) === String(at)) return;
    state.shown.stroke = at;
    if (state.shown.dragged) return show("dragged", { ...state.shown.dragged, at });
    // A quick stroke skips squares between one event and the next.
    const length = Math.max(...at.map((end, axis) => Math.abs(end - from[axis])));
    const line = Array.from({ length }, (_, step) =>
      from.map((start, axis) => Math.round(start + ((at[axis] - start) * (step + 1)) / length)),
    );
    if (tool.length === 1) show("painted", line.reduce(painted, rows));
  };
  const onpointerup = async () => {
    const { stroke, dragged, painted: done } = state.shown;
    state.shown.stroke = null;
    if (stroke && !dragged && done) await draw(done);
    if (dragged && String(dragged.at) !== String(dragged.from))
      await place(all.find((each) => each.key === dragged.key).figure, dragged.at);
    if (state.shown.dragged === dragged) show("dragged", null);
  };
  const onkeydown = (event) => {
    const step = STEPS[event.key];
    const at = inside(step ? cursor.map((each, axis) => each + step[axis]) : cursor);
    if (!step && ![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    show("cursor", at);
    if (!step && inHand) place(inHand.figure, at);
    else if ((!step || event.shiftKey) && tool.length === 1) draw(painted(rows, at));
  };
  const sign = rows[cursor[1]]?.[cursor[0]];
  const marker = h("rect.cursor", { x: 10 * cursor[0], y: 10 * cursor[1], width: 10, height: 10 });
  const handlers = { onpointerdown, onpointermove, onpointerup, onpointercancel: onpointerup, onkeydown };
  const brush = (value, picture, label) =>
    h(
      "button.brush",
      { key: value, "aria-pressed": tool === value, onclick: () => show("tool", value) },
      icon(picture),
      h("bdi", label),
    );
  const starts = state.file.sides.map(
    (side, number) =>
      isHere(side) &&
      rank(number) < 9 &&
      brush(String(rank(number) + 1), square(String(rank(number) + 1)), `${side.name} start`),
  );
  return [
    h(
      "div.brushes",
      { role: "group", "aria-label": "Paint with" },
      state.catalogue.map_signs.map(([each, meaning]) => brush(each, square(each), meaning)),
      starts,
    ),
    board(
      rows,
      all.filter((each) => each.at),
      {
        id: "board",
        tabindex: 0,
        role: "application",
        "aria-label": "The map",
        "aria-describedby": "board-help",
        more: marker,
        ...handlers,
      },
    ),
    h(
      "p.hint",
      { id: "board-help" },
      "Drag to paint, or to move a figure. By keyboard: the arrows move, Space paints or places, and Shift with an arrow paints as it goes. ",
      h(
        "span",
        { "aria-live": "polite" },
        `Square ${cursor.join(", ")}: ${figureAt(cursor)?.name ?? meaningOf(sign) ?? "a starting square"}.`,
      ),
    ),
    h("h3", "Figures"),
    h(
      "div.brushes",
      { role: "group", "aria-label": "Place a figure" },
      all
        .filter((each) => isFree(each.figure))
        .map((each) => brush(each.key, token({ name: each.name, side: each.side }), each.name)),
    ),
    inHand?.figure.square &&
      h(
        "div.actions",
        h(
          "button",
          { onclick: () => place(inHand.figure, null) },
          "Let ",
          h("bdi", inHand.name),
          " use a starting square",
        ),
      ),
    h(
      "p.hint",
      "A figure with a dashed edge has no square of its own. It takes one of its side's starting squares, and those of one rank may change places.",
      state.file.in_force.day?.length > 1 && " In a day, the party always does so.",
    ),
  ];
}

export function mapView() {
  const { preset, rows } = ground();
  const { sides, in_force } = state.file;
  const choose = ({ target: { value } }) =>
    value === OWN
      ? draw(rows.length ? rows : room(), rows.length ? "set" : "choose map")
      : edit("choose map", { path: mapPath(), value: value || (in_force.day && in_force.map ? "open" : null) });
  const mistakes = [mapPath(), ["sides"], ["day", encounter(), "foes"]].flatMap((path) => mistakesUnder(path));
  return h(
    "section.card",
    h("h2", "The map"),
    h(
      "div.fields",
      in_force.day &&
        h(
          "label.field",
          "Encounter",
          h(
            "select",
            { value: encounter(), onchange: ({ target }) => show("encounter", Number(target.value)) },
            sides
              .filter((side) => side.path[0] === "day")
              .map((side) => h("option", { value: side.encounter }, side.name)),
          ),
        ),
      h(
        "label.field",
        "Ground",
        h(
          "select",
          { value: preset ?? (rows.length ? OWN : ""), onchange: choose },
          h("option", { value: "" }, "Open ground"),
          state.catalogue.lists.maps.map(({ name }) =>
            h("option", { value: name }, name[0].toUpperCase() + name.slice(1)),
          ),
          h("option", { value: OWN }, "My own drawing"),
        ),
      ),
      rows.length > 0 && sizes(rows),
    ),
    complaints(
      mistakes.map((each) => each.message),
      "board",
    ),
    rows.length
      ? painter(rows)
      : h(
          "div.empty",
          h("p", "This fight is on open ground, with nothing in the way."),
          h("button.primary", { onclick: () => draw(room(), "choose map") }, "Draw a map"),
        ),
  );
}
