// A map with figures on it, for the painter and the replay.

import { h } from "./dom.js";
import { state } from "./state.js";

export const FLOOR = ".";

/** By what a sign means, within a square of 10 by 10. Any other sign is drawn as itself. */
const SHAPES = {
  floor: "",
  wall: "M0 0h10v10H0z",
  "closed door": "M1 .5h8v9H1zM5 .5v9",
  "open door": "M1 .5h1.5v9H1z",
  pillar: "M1.5 5a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
  "low cover": "M2 2h6v6H2zM2 2l6 6M8 2l-6 6",
  "hard going": "M1.5 3.5q1.75-2 3.5 0t3.5 0M1.5 7q1.75-2 3.5 0t3.5 0",
  pit: "M0 0h10v10H0z",
  exit: "M2 5h6M5.5 2.5L8 5L5.5 7.5",
};

export const meaningOf = (sign) => new Map([...state.catalogue.map_signs, ["/", "open door"]]).get(sign);

export function square(sign, x = 0, y = 0) {
  const [meaning, transform] = [meaningOf(sign), `translate(${10 * x} ${10 * y})`];
  if (meaning in SHAPES)
    return SHAPES[meaning] && h("path.sign", { transform, d: SHAPES[meaning], class: meaning.replace(" ", "-") });
  return h(
    "g.start",
    { transform, class: /\d/.test(sign) && `side-${(sign - 1) % 4}` },
    h("rect", { x: 0.5, y: 0.5, width: 9, height: 9 }),
    h("text", { x: 5, y: 5 }, sign),
  );
}

/** "Skeleton 2" is S2, "Goblin Archer" GA, and "Brannoc" Br. */
export function initials(name) {
  const [, stem, number = ""] = name.match(/^(.*?)(?: #?(\d+))?$/su);
  const parts = stem.split(" ").map((word) => [...word]);
  const letters = parts[1] ? [parts[0][0], parts.at(-1)[0]] : parts[0].slice(0, number ? 1 : 2);
  return letters.join("") + number;
}

/** The party are discs and their foes are not, so that colour is never all that tells them apart. */
export function token({ name, side, at = [0, 0], look = "", key = name }) {
  const shape = side
    ? h("rect", { x: 0.9, y: 0.9, width: 8.2, height: 8.2, rx: 1.6 })
    : h("circle", { cx: 5, cy: 5, r: 4.4 });
  const label = initials(name);
  return h(
    "g.token",
    { key, class: `side-${side % 4} ${look}`, style: { transform: `translate(${10 * at[0]}px, ${10 * at[1]}px)` } },
    h("title", name),
    shape,
    h("text", { x: 5, y: 5, class: label.length > 2 && "long" }, label),
    h("path.mark", { d: look.includes("out") ? "M1 1l8 8M9 1l-8 8" : "" }),
  );
}

export const icon = (inner) => h("svg.icon", { viewBox: "0 0 10 10", "aria-hidden": "true" }, inner);

let last = {};

function ground(rows, [left, top, width, height]) {
  const key = JSON.stringify([rows, left, top, width, height]);
  if (last.key === key) return last.drawn;
  const lines = (count, line) => Array.from({ length: count + 1 }, (_, at) => line(at)).join("");
  const grid =
    lines(width, (x) => `M${10 * (left + x)} ${10 * top}v${10 * height}`) +
    lines(height, (y) => `M${10 * left} ${10 * (top + y)}h${10 * width}`);
  const drawn = h(
    "g.ground",
    h("rect.floor", { x: 10 * left, y: 10 * top, width: 10 * width, height: 10 * height }),
    h("path.grid", { d: grid }),
    rows.map((row, y) => [...row].map((sign, x) => square(sign, x, y))),
  );
  last = { key, drawn };
  return drawn;
}

/** `bounds` are the left, top, width and height in squares. By default they are the map's. */
export function board(
  rows,
  figures,
  { bounds = [0, 0, Math.max(...rows.map((row) => row.length)), rows.length], more = null, ...props } = {},
) {
  // One that is painted on keeps its squares large enough to hit.
  const least = props.tabindex === 0 ? 14 : 0;
  const style = {
    maxWidth: `${bounds[2] * 46}px`,
    minWidth: `${bounds[2] * least}px`,
    minHeight: `${bounds[3] * least}px`,
  };
  return h(
    "div.scrolls",
    h(
      "svg.board",
      { viewBox: bounds.map((each) => 10 * each).join(" "), role: "img", style, ...props },
      ground(rows, bounds),
      figures.map(token),
      more,
    ),
  );
}
