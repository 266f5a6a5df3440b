// Bringing in a party: pasted, or from a file.

import { h } from "../dom.js";
import { complaints, plainly } from "../inputs.js";
import { change, settled } from "../file.js";
import { fieldAt } from "../forms.js";
import { Refusal, call, setBox, upload } from "../server.js";
import { boxes, show, state } from "../state.js";

/** Rows as a spreadsheet gives them, in this game's words. */
function sampleRows() {
  const sheet = state.catalogue.lists.characters.find((entry) => entry.written)?.written ?? {};
  const keys = fieldAt("characters")
    .item.fields.filter((field) => field.is_common && typeof sheet[field.key] === "string")
    .slice(0, 4);
  return [
    ["Name", ...keys.map((field) => field.label)],
    ["Maren", ...keys.map((field) => sheet[field.key])],
  ]
    .map((row) => row.join(", "))
    .join("\n");
}

export function pastePanel({ side }) {
  const [text, replaces, outcome] = [
    state.shown.pasted ?? boxes().pasted ?? "",
    state.shown.replaces ?? true,
    state.shown.brought,
  ];
  const bring = async (content, name = "") => {
    await settled();
    try {
      const body = await upload(content);
      const notes = await change((file) =>
        call("party", { ...file, side, upload: name, ...(replaces ? { replaces } : {}) }, body),
      );
      show("brought", { notes, version: state.file.version });
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      show("brought", { mistake: refusal.message });
    }
  };
  const type = ({ target: { value } }) => {
    show("pasted", value);
    if (value.length <= state.largestFile) setBox("pasted", value);
  };
  const choose = async ({ target }) => {
    if (target.files[0]) await bring(target.files[0], target.files[0].name);
    target.value = "";
  };
  const what = `${state.catalogue.reads_stat_blocks ? "Stat blocks from a forum, rows" : "Rows"} copied from a spreadsheet, or a party file's text`;
  return [
    "Paste or upload a party",
    [
      h(
        "div.field",
        h("label", { for: "pasted" }, what),
        h("textarea", {
          id: "pasted",
          rows: 9,
          value: text,
          placeholder: sampleRows(),
          spellcheck: "false",
          "aria-invalid": Boolean(outcome?.mistake),
          "aria-describedby": "pasted-mistake",
          oninput: type,
        }),
        complaints([outcome?.mistake].filter(Boolean), "pasted"),
      ),
      h(
        "label.check",
        h("input", { type: "checkbox", checked: replaces, onchange: ({ target }) => show("replaces", target.checked) }),
        "They take the place of the present party",
      ),
      h(
        "div.actions",
        h("button.primary", { disabled: !text.trim(), onclick: () => bring(new Blob([text])) }, "Bring them in"),
        h(
          "label.upload",
          "Upload a file…",
          h("input", { type: "file", accept: ".csv,.tsv,.xlsx,.txt,.md,.yaml,.yml,.json", onchange: choose }),
        ),
      ),
      outcome?.version === state.file.version &&
        h(
          "div.brought",
          { role: "status" },
          outcome.notes.map((note, at) => h("p", { class: at ? "warning" : "good" }, plainly(note))),
        ),
    ],
  ];
}
