// Picking characters from the game's own, the file's and its libraries', or making a new one.

import { h } from "../dom.js";
import { adder, complaints } from "../inputs.js";
import { edit } from "../file.js";
import { setBox } from "../server.js";
import { boxes, focus, say, show, state } from "../state.js";
import { asATable, matches, searchBox } from "./lists.js";
import { summary } from "./sheet.js";

export function bestiaryPanel({ side }) {
  const [all, own] = [state.catalogue.lists.characters, state.file.sides[side]];
  const [typed, tag] = [state.shown["find-foes"] ?? "", state.shown.tag];
  const tags = [...new Set(all.flatMap((entry) => entry.tags))].sort();
  const found = all.filter(
    (entry) => (!tag || entry.tags.includes(tag)) && matches(typed, entry.name, Object.values(entry.written ?? {})),
  );
  // The party is mostly wanted from among those with no tags, and foes from the rest.
  found.sort(
    (a, b) =>
      matches(typed, b.name) - matches(typed, a.name) ||
      (side ? -1 : 1) * (Boolean(a.tags.length) - Boolean(b.tags.length)),
  );
  const add = async (name) => (await edit("join", { side, name })) && say(`${name} joins ${own.name}.`);
  const make = async (name) => {
    if (!(await edit("new character", { side, name }, { id: "new-character" }))) return false;
    setBox("panel", {
      kind: "sheet",
      name: name.replace(/\s+/g, " "),
      side,
      row: state.file.sides[side].rows.length - 1,
    });
    focus("#panel");
    return true;
  };
  const count = (name) => own.rows.reduce((sum, row) => sum + (row.character === name ? row.count : 0), 0);
  const entry = ({ name, written, tags: its }) =>
    h(
      "li",
      { key: name },
      h(
        "button",
        { "aria-label": `Add ${name}`, onclick: () => add(name) },
        h("b", h("bdi", name), count(name) > 0 && h("span.count", `×${count(name)}`)),
        h("small", summary(written)),
        h("small.tags", its.join(", ")),
      ),
    );
  return [
    ["Add to ", h("bdi", own.name)],
    [
      h(
        "div.finder",
        searchBox("find-foes", "Search by name, tag, weapon or ability"),
        h(
          "select",
          { "aria-label": "Tag", value: tag ?? "", onchange: ({ target }) => show("tag", target.value) },
          h("option", { value: "" }, "Any tag"),
          tags.map((each) => h("option", { value: each }, each)),
        ),
        adder("new-character", "Name of a new character", [], make, "Or name a new one…"),
      ),
      complaints([boxes().refused?.["new-character"]?.message].filter(Boolean)),
      found.length
        ? h("ul.bestiary", found.map(entry))
        : h("p.empty", "Nobody matches that. Try fewer words, or name a new one."),
      asATable("characters"),
    ],
  ];
}
