// Who fights whom. Below the sides is one panel: the setting, a sheet, the bestiary, the builder or the importer.

import { icon, token } from "../board.js";
import { h } from "../dom.js";
import { fieldsOf } from "../fields.js";
import { complaints, idOf, inline, mistakesUnder } from "../inputs.js";
import { address, edit, leaveField } from "../file.js";
import { VIEW_OF_KEY, entryNamed, fieldAt, fold, scenarioForm } from "../forms.js";
import { keepTyped, setBox } from "../server.js";
import { boxes, focus, state } from "../state.js";
import { bestiaryPanel } from "./bestiary.js";
import { buildPanel } from "./build.js";
import { mapPreview } from "./map.js";
import { pastePanel } from "./paste.js";
import { renamer, sheetPanel, summary } from "./sheet.js";

const PANELS = { sheet: sheetPanel, bestiary: bestiaryPanel, build: buildPanel, paste: pastePanel };
/** These have the cards of the sides. */
const ABOVE = ["characters", "sides", "foes"];
const FIRST = ["title", "distance", "morale", "objective", "surprised", "rehearse"];

function openPanel(panel) {
  setBox("panel", panel);
  state.shown.opener = document.activeElement?.id;
  focus("#panel");
}

function counter(side, row, { character, keys }, path) {
  const id = idOf([...path, "count"]);
  const typed = state.typing[id] ?? keys.count;
  const details = (value) => ({ side, row, name: character, key: "count", value });
  const step = (by) => {
    state.typing[id] = String(Math.max(1, (parseInt(typed, 10) || 0) + by));
    edit("change row", details(state.typing[id]), { id });
  };
  // It is sent only when it is whole, since a smaller number on the way would drop the others' squares.
  const oninput = ({ target }) => (state.typing[id] = target.value);
  const onchange = ({ target }) => target.value.trim() && edit("change row", details(target.value.trim()), { id });
  return h(
    "div.counter",
    h("button", { "aria-label": `Fewer of ${character}`, onclick: () => step(-1) }, "−"),
    h("input", {
      id,
      value: typed,
      inputmode: "numeric",
      "aria-label": `Number of ${character}`,
      oninput,
      onchange,
      onblur: () => leaveField(id),
    }),
    h("button", { "aria-label": `More of ${character}`, onclick: () => step(1) }, "+"),
  );
}

function rowView(side, number, row, at) {
  const [name, path] = [row.character, [...side.path, at]];
  const wrong = [
    ...mistakesUnder(path).map((each) => each.message),
    mistakesUnder(["characters", name]).length && "Its sheet has a mistake.",
  ];
  const notes = ["arrives", "leaves"]
    .filter((key) => row.keys[key])
    .map((key) => `${key} in round ${inline(row.keys[key])}`);
  const isOpen = boxes().panel?.kind === "sheet" && boxes().panel.name === name;
  return h(
    "li.fighter",
    { class: isOpen && "open" },
    icon(token({ name, side: side.path[0] === "day" ? 1 : number })),
    h(
      "button.name",
      {
        id: `sheet-${number}-${at}`,
        title: "Edit the sheet",
        onclick: () => openPanel({ kind: "sheet", name, side: number, row: at }),
      },
      h("b", h("bdi", name)),
      h("small", [summary(entryNamed(state.file.sheets, name)), ...notes].filter(Boolean).join(" · ")),
    ),
    (number > 0 || row.count !== 1) && counter(number, at, row, path),
    h(
      "button.remove",
      {
        "aria-label": `Remove ${name}`,
        title: "Take out of the fight",
        // The second click of a double one would land on the next row's button.
        onclick: ({ detail }) =>
          detail < 2 && edit("leave", { side: number, row: at, name }).then(() => focus(`#add-${number}`)),
      },
      "×",
    ),
    complaints(wrong.filter(Boolean)),
  );
}

function sideView(side, number) {
  const own = mistakesUnder(side.path).filter(
    (each) => side.rows.length && typeof each.path[side.path.length] !== "number",
  );
  const button = (kind, label) =>
    h(
      "button",
      { id: `${kind === "bestiary" ? "add" : kind}-${number}`, onclick: () => openPanel({ kind, side: number }) },
      label,
    );
  return h(
    "section.side.card",
    { "aria-label": side.name, class: `side-${side.path[0] === "day" ? 1 : number % 4}` },
    h(
      "h2",
      renamer(`side-${number}`, side.name, `Name of side ${number + 1}`, (to) => ["rename side", { side: number, to }]),
    ),
    side.rows.length
      ? h(
          "ul",
          side.rows.map((row, at) => rowView(side, number, row, at)),
        )
      : h("p.empty", number ? "Nobody to fight yet. Pick some foes, or have them built." : "Nobody is here yet."),
    complaints(own.map((each) => each.message)),
    h(
      "div.actions",
      number
        ? [
            button("bestiary", "Pick foes"),
            (number === 1 || side.path[0] === "day") && button("build", "Build foes for me"),
          ]
        : [button("bestiary", "Add a character"), button("paste", "Paste or upload a party")],
    ),
  );
}

function idle() {
  const { sides, written } = state.file;
  const fighting = sides.flatMap((side) => side.rows.map((row) => fold(row.character)));
  const names = Object.keys(written.characters ?? {}).filter((name) => !fighting.includes(fold(name)));
  return (
    names.length > 0 &&
    h(
      "p.idle",
      "In the file, but on no side: ",
      names.map((name) => h("button.link", { onclick: () => openPanel({ kind: "sheet", name }) }, h("bdi", name))),
    )
  );
}

function setting() {
  const { fields, homebrew } = state.catalogue;
  const isHere = ({ key }) => !(key in VIEW_OF_KEY || ABOVE.includes(key) || homebrew.includes(key));
  const forADay = (day) => ({ is_fixed: true, item: { ...day.item, fields: day.item.fields.filter(isHere) } });
  const own = fields.fields
    .filter((each) => isHere(each) && (each.key !== "day" || state.file.in_force.day))
    .map((each) => ({ ...each, is_common: FIRST.includes(each.key), ...(each.key === "day" && forADay(each)) }));
  own.sort((a, b) => (b.key === "title") - (a.key === "title"));
  const preview = mapPreview();
  return h(
    "section.card",
    h("h2", "The setting"),
    preview && h("a.preview", { href: address("map"), "aria-label": "Edit the map" }, preview),
    fieldsOf({ fields: own }, [], scenarioForm),
  );
}

function welcome() {
  const dismiss = () => {
    state.typed.isWelcomed = true;
    keepTyped();
  };
  return (
    !state.typed.isWelcomed &&
    state.file.is_new &&
    h(
      "p.welcome",
      h(
        "span",
        h("b", "This is an example to play with. "),
        "Add a foe or click a name, and watch the rating move. Then paste in your own party. Nothing goes into a file until you save.",
      ),
      h("button.remove", { "aria-label": "Dismiss the welcome", onclick: dismiss }, "×"),
    )
  );
}

export function fightView() {
  const panel = boxes().panel;
  const [title, content] =
    (PANELS[panel?.kind] && (state.file.sides[panel.side ?? 0] || null) && PANELS[panel.kind](panel)) || [];
  const close = () => {
    setBox("panel", null);
    focus(state.shown.opener ? `#${state.shown.opener}` : "main");
  };
  return [
    welcome(),
    h("div.sides", state.file.sides.map(sideView)),
    idle(),
    fieldAt("day") &&
      state.file.has_fight &&
      h("p.idle", h("button.link", { onclick: () => edit("add encounter") }, "Add another fight to the same day")),
    content
      ? h(
          "section.card.panel",
          {
            key: `${panel.kind} ${panel.side} ${panel.row}`,
            id: "panel",
            tabindex: -1,
            "aria-labelledby": "panel-title",
            onkeydown: ({ key }) => key === "Escape" && close(),
          },
          h("div.heading", h("h2", { id: "panel-title" }, title), h("button", { onclick: close }, "Done")),
          content,
        )
      : setting(),
  ];
}
