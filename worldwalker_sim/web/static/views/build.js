// Having foes built for a rating.

import { answerTo } from "../answer.js";
import { h } from "../dom.js";
import { edit } from "../file.js";
import { question } from "../question.js";
import { setBox } from "../server.js";
import { focus, say, state } from "../state.js";

export function buildPanel() {
  const { ratings, lists } = state.catalogue;
  const choices = [...new Set(lists.characters.flatMap((entry) => entry.tags))]
    .sort()
    .concat(lists.characters.map((entry) => entry.name));
  const fields = [
    { key: "rating", label: "How hard", kind: "choice", choices: ratings, is_needed: true },
    { key: "foes", label: "Kinds of foe", kind: "list", item: { kind: "text", choices }, default: "Any" },
    { key: "count", label: "How many", kind: "text", default: "Any", about: "4, or 2..6" },
    { key: "max_dying", label: "Most risk of a death", kind: "text", default: "Any", about: "5%" },
    { key: "seed", label: "Other ideas", kind: "text", default: "0", about: "Another number gives others." },
  ];
  const { sides, mistakes, written } = state.file;
  const isPossible =
    sides[0].rows.length > 0 &&
    mistakes.every((each) => state.file.is_sound || (!sides[1].rows.length && each.path[0] === "sides"));
  const use = async (row) => {
    if (!(await edit("replace foes", { foes: row.foes }))) return;
    say(`The foes are now ${row.names}.${written.day ? " They take the place of the whole day." : ""}`);
    setBox("panel", null);
    focus("#build-1");
  };
  const button = (at) => {
    const row = state.answers.build.fields.rows[at];
    return h("button.primary", { "aria-label": `Use ${row.names}`, onclick: () => use(row) }, "Use");
  };
  return [
    "Build foes",
    [
      h(
        "p.hint",
        "It plays many line-ups against this party, on this ground, and offers a few. That mostly takes under half a minute.",
      ),
      question("build", { fields, defaults: { rating: "Hard" }, verb: "Build", isPossible }),
      answerTo("build", button),
    ],
  ];
}
