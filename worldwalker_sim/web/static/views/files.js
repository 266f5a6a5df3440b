// Opening, starting and saving files.

import { h } from "../dom.js";
import { complaints } from "../inputs.js";
import { edit, open, setAddress, settled } from "../file.js";
import { Refusal, call, keepTyped, upload } from "../server.js";
import { boxes, redraw, say, show, state } from "../state.js";
import { choices, matches, searchBox } from "./lists.js";

const MANY_FILES = 8;

function setDialog(content) {
  state.dialog = content;
  redraw();
}

const close = () => document.querySelector("dialog")?.close();

export async function showFiles() {
  await settled();
  setDialog({ kind: "files", ...(await call("files")) });
}

export function askForAName() {
  const { name, is_new } = state.file;
  setDialog({ kind: "name", typed: is_new ? name : name.replace(/(?=\.\w+$)/, " copy") });
}

export async function save() {
  await settled();
  if (state.file.is_new) askForAName();
  else if (await edit("save")) say(`Saved ${state.file.name}.`);
}

async function orComplain(work) {
  try {
    state.typed.isWelcomed = true;
    await open(await work());
    state.tab = "fight";
    setAddress();
    close();
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    setDialog({ ...state.dialog, mistake: refusal.message });
  }
}

function files({ saved, unsaved, games, mistake }) {
  const names = [...new Set([...unsaved, ...saved])];
  const game = games.find((each) => each.name === (state.shown.game ?? state.file.game?.name)) ?? games[0];
  const start = (how) => () => orComplain(async () => (await call("new", {}, { game: game.name, ...how })).name);
  const choose = ({
    target: {
      files: [file],
    },
  }) => file && orComplain(async () => (await call("upload", { upload: file.name }, await upload(file))).name);
  const discard = (name) =>
    confirm(`Throw away what was not saved of ${name}?`) && call("forget", { name }, {}).then(showFiles);
  const row = (name) =>
    h(
      "li",
      { key: name },
      h(
        "button",
        { onclick: () => orComplain(() => name), "aria-current": name === state.file.name },
        h("bdi", name),
        unsaved.includes(name) && h("small", "not saved"),
      ),
      unsaved.includes(name) &&
        name !== state.file.name &&
        h(
          "button.remove",
          { "aria-label": `Discard the edits of ${name}`, title: "Discard the edits", onclick: () => discard(name) },
          "×",
        ),
    );
  return [
    "Open or start a file",
    [
      complaints([mistake].filter(Boolean)),
      h(
        "div.openings",
        h(
          "div.names",
          h("h3", "In the folder ", h("bdi", state.folder)),
          names.length > MANY_FILES && searchBox("find-files", "Search"),
          names.length
            ? h("ul", names.filter((name) => matches(state.shown["find-files"] ?? "", name)).map(row))
            : h("p.hint", "No scenarios yet."),
          h(
            "label.upload",
            "Upload a scenario…",
            h("input", { type: "file", accept: ".yaml,.yml,.json,.txt", onchange: choose }),
          ),
        ),
        h(
          "div.names",
          h("h3", "Something new"),
          choices(
            "Game",
            game.name,
            games.map((each) => [each.name, each.title]),
            (name) => show("game", name),
          ),
          h(
            "ul",
            h("li", h("button", { onclick: start({ party: true }) }, "A party, to build a fight for")),
            h("li", h("button", { onclick: start({ party: false }) }, "A duel, to test the rules on")),
            game.examples.map(({ name, title }) =>
              h("li", { key: name }, h("button", { onclick: start({ example: name }) }, title, h("small", "example"))),
            ),
          ),
        ),
      ),
    ],
  ];
}

function naming({ typed }) {
  const refused = boxes().refused?.["file-name"];
  const onsubmit = async (event) => {
    event.preventDefault();
    const own = boxes();
    if (!(await edit("save as", { name: typed }, { id: "file-name" }))) return;
    state.typed.files[state.file.name] = { ...own, refused: {} };
    keepTyped();
    close();
    say(`Saved ${state.file.name} in ${state.folder}.`);
  };
  return [
    "Save as",
    h(
      "form",
      { onsubmit },
      h(
        "div.field",
        h("label", { for: "file-name" }, "Its name in the folder ", h("bdi", state.folder)),
        h("input", {
          id: "file-name",
          value: typed,
          autofocus: true,
          "aria-invalid": Boolean(refused),
          "aria-describedby": "file-name-mistake",
          oninput: ({ target }) => setDialog({ kind: "name", typed: target.value }),
        }),
        complaints(refused ? [refused.message] : [], "file-name"),
      ),
      h("div.actions", h("button.primary", "Save")),
    ),
  ];
}

export function dialog() {
  if (!state.dialog) return null;
  const [title, content] = { files, name: naming }[state.dialog.kind](state.dialog);
  const onclose = () => {
    delete boxes().refused?.["file-name"];
    setDialog(null);
  };
  const after = (element) => {
    if (!element.wasShown) element.showModal();
    element.wasShown = true;
  };
  return h(
    "dialog.card",
    { class: state.dialog.kind, "aria-label": title, onclose, after },
    h("div.heading", h("h2", title), h("button", { onclick: close }, "Close")),
    content,
  );
}

export function fileBanners() {
  const { name, has_changed_on_disk, unsaved_includes, trouble } = state.file;
  return [
    has_changed_on_disk &&
      h(
        "p.banner.bad",
        { role: "alert" },
        h(
          "span",
          h("bdi", name),
          " was changed by another program, and you have edits here. It will not be saved over.",
        ),
        h("button", { onclick: askForAName }, "Save mine under another name"),
        h("button", { onclick: () => edit("revert") }, "Use the one on disk"),
      ),
    unsaved_includes.map((other) =>
      h(
        "p.banner",
        h(
          "span",
          "This uses ",
          h("bdi", other),
          " as it was last saved. Your later edits to that file do not count until you save it.",
        ),
        h("button", { onclick: () => open(other) }, "Open it"),
      ),
    ),
    trouble && h("p.banner.bad", `${trouble} Your edits will be lost if the program stops: copy them from File.`),
  ];
}
