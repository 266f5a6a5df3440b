// One character's sheet.

import { h } from "../dom.js";
import { control, fieldsOf, strayMistakes } from "../fields.js";
import { complaints, inline } from "../inputs.js";
import { edit } from "../file.js";
import { entryNamed, fieldAt, rowForm, sheetForm } from "../forms.js";
import { setBox } from "../server.js";
import { boxes, focus, redraw, state } from "../state.js";

const MOST_IN_A_SUMMARY = 5;

/** A sheet's first few values. */
export function summary(sheet) {
  const { fields } = fieldAt("characters").item;
  const names = (value) =>
    [value].flat().map((each) => (typeof each === "object" ? (each?.name ?? each?.based_on ?? "") : each));
  const has = (field) => sheet?.[field.key] != null;
  const gear = fields.filter((field) => has(field) && ["weapons", "armor"].includes(field.names ?? field.item?.names));
  const traits = fields.filter((field) => has(field) && field.is_common && ["choice", "number"].includes(field.kind));
  const words = [
    ...traits.slice(0, 2).map((field) => `${field.label} ${inline(sheet[field.key])}`),
    ...gear.flatMap((field) => names(sheet[field.key])),
  ];
  return words
    .filter((word) => word && word !== "none")
    .slice(0, MOST_IN_A_SUMMARY)
    .join(" · ");
}

/** A name that can be typed over. It changes on Enter, or when it is left. */
export function renamer(id, name, label, request, done = () => {}) {
  const refused = boxes().refused?.[id];
  const oninput = ({ target }) => {
    state.typing[id] = target.value;
    redraw();
  };
  const onchange = async ({ target: { value } }) =>
    (await edit(...request(value), { id })) && done(value.trim().replace(/\s+/g, " "));
  const value = state.typing[id] ?? refused?.typed ?? name;
  return [
    h("input.renamer", {
      id,
      value,
      "aria-label": label,
      title: "Type to rename",
      "aria-invalid": Boolean(refused),
      spellcheck: "false",
      oninput,
      onchange,
    }),
    complaints(refused ? [refused.message] : [], id),
  ];
}

function inThisFight({ name, side, row }) {
  const own = state.file.sides[side];
  if (own?.rows[row]?.character !== name) return null;
  const fields = state.catalogue.row_fields.fields.filter((each) => !["count", "at"].includes(each.key));
  return h(
    "div.group",
    h("h3", "In this fight"),
    h(
      "div.fields",
      fields.map((each) => control(each, [...own.path, row, each.key], rowForm(side, row, name))),
    ),
  );
}

export function sheetPanel(panel) {
  // While a new name is on its way, the row knows it first.
  const name = entryNamed(state.file.sheets, panel.name)
    ? panel.name
    : (state.file.sides[panel.side]?.rows[panel.row]?.character ?? panel.name);
  const { written, sheets, in_force, sides } = state.file;
  const [field, path, isOwn] = [
    fieldAt("characters").item,
    ["characters", name],
    entryNamed(written.characters, name) !== undefined,
  ];
  if (!isOwn && !entryNamed(sheets, name)) return null;
  const isFighting = sides.some((side) => side.rows.some((row) => row.character === name));
  const overruled = Object.keys(in_force.everyone ?? {});
  const renamed = (to) => setBox("panel", { ...panel, name: to });
  return [
    renamer("rename", name, "Name", (to) => ["rename character", { name, to }], renamed),
    [
      !isOwn &&
        h(
          "p.hint",
          "This sheet comes from the bestiary or another file. What you change here holds for this fight's file alone.",
        ),
      overruled.length > 0 &&
        h("p.warning", `The setting gives everyone the same ${overruled.join(" and ")}, whatever this sheet says.`),
      strayMistakes(path, field.fields),
      fieldsOf(field, path, sheetForm(name)),
      inThisFight({ ...panel, name }),
      !isFighting &&
        h(
          "div.actions",
          sides.map((side, number) =>
            h("button", { onclick: () => edit("join", { side: number, name }) }, "Add to ", h("bdi", side.name)),
          ),
          isOwn &&
            h(
              "button",
              { onclick: () => edit("delete character", { name }).then(() => focus("main")) },
              "Delete from the file",
            ),
        ),
    ],
  ];
}
