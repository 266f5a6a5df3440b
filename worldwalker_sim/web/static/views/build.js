// Having foes built for a rating.

import { answerTo } from "../answer.js";
import { h } from "../dom.js";
import { edit } from "../file.js";
import { isCurrent } from "../jobs.js";
import { question } from "../question.js";
import { setBox } from "../server.js";
import { focus, say, state } from "../state.js";

export function buildPanel({ side }) {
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
  const { sides, mistakes, in_force } = state.file;
  const isPossible =
    sides[0].rows.length > 0 &&
    mistakes.every(
      (each) => state.file.is_sound || sides.some((own) => !own.rows.length && String(own.path) === String(each.path)),
    );
  const use = async (row) => {
    if (!(await edit("replace foes", { side, foes: row.foes }))) return;
    say(`The foes are now ${row.names}.`);
    setBox("panel", null);
    focus(`#build-${side}`);
  };
  const button = (at) => {
    const row = state.answers.build.fields.rows[at];
    return h(
      "button.primary",
      { "aria-label": `Use ${row.names}`, disabled: !isCurrent(state.answers.build.job), onclick: () => use(row) },
      "Use",
    );
  };
  return [
    "Build foes",
    [
      h(
        "p.hint",
        "It plays many line-ups against this party, on this ground, and offers a few. That mostly takes under half a minute.",
      ),
      in_force.day &&
        h(
          "p.warning",
          "The line-ups are rated as a single fight for a fresh party, without this encounter's own map or surprise. The rating beside them is of the whole day.",
        ),
      question("build", { fields, defaults: { rating: "Hard" }, verb: "Build", isPossible }),
      answerTo("build", button),
    ],
  ];
}
