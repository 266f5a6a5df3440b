// The file itself, as text.

import { h } from "../dom.js";
import { edit, editSoon, leaveField } from "../file.js";
import { setBox } from "../server.js";
import { boxes, state } from "../state.js";
import { askForAName } from "./files.js";
import { mistakeList } from "./rating.js";

/** Select the line that a mistake was clicked for. */
function showLine(area) {
  if (!state.shown.line) return;
  const lines = area.value.split("\n").slice(0, state.shown.line);
  const end = lines.join("\n").length;
  area.setSelectionRange(end - lines.at(-1).length, end);
  area.parentNode.querySelector(`.numbers :nth-child(${lines.length})`)?.scrollIntoView({ block: "center" });
  state.shown.line = null;
}

export function textView() {
  const { file } = state;
  const refused = boxes().refused?.text;
  const text = state.typing.text ?? refused?.typed ?? file.text;
  const lines = text.split("\n");
  const wrong = new Set(file.mistakes.filter((each) => !each.file).map((each) => each.line));
  const type = (value, isOverTheFile) => {
    if (isOverTheFile) boxes().typedOver = state.file.version;
    editSoon("text", value, "text", { text: value });
  };
  const oninput = ({ target }) => type(target.value, state.typing.text === undefined && !boxes().refused?.text);
  const giveUp = () => {
    delete state.typing.text;
    setBox("refused", { ...boxes().refused, text: undefined });
  };
  return h(
    "section.card",
    h(
      "div.heading",
      h("h2", "The file"),
      h(
        "div.actions",
        h("button", { id: "save-as", onclick: askForAName }, "Save under another name"),
        !file.is_new && !file.is_saved && h("button", { onclick: () => edit("revert") }, "Back to the saved file"),
      ),
    ),
    h(
      "p.hint",
      file.is_readable
        ? "This is what the forms change, and what the commands read. Type here too: your comments are kept."
        : "The forms come back once this text can be read.",
    ),
    refused &&
      h(
        "p.banner.bad",
        { role: "alert" },
        h("span", refused.message, " What is in this box is not in the file."),
        h("button", { onclick: () => type(text, true) }, "Use what is in this box"),
        h("button", { onclick: giveUp }, "Show the file as it is"),
      ),
    h(
      "div.editor",
      h(
        "div.numbers",
        { "aria-hidden": "true" },
        lines.slice(0, 5000).map((_, at) => h("div", { class: wrong.has(at + 1) && "wrong" }, at + 1)),
      ),
      h("textarea", {
        id: "text",
        value: text,
        rows: lines.length + 1,
        wrap: "off",
        spellcheck: "false",
        "aria-label": "The file's text",
        "aria-invalid": wrong.size > 0,
        oninput,
        onblur: () => leaveField("text"),
        after: showLine,
      }),
    ),
    file.mistakes.length > 6 && mistakeList(file.mistakes),
  );
}
