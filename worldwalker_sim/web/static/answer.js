// An answer: its findings, charts and tables, each of which can be downloaded or copied for a forum.

import { h } from "./dom.js";
import { plainly } from "./inputs.js";
import { isCurrent } from "./jobs.js";
import { say, show, state } from "./state.js";
import { isDark, isNarrow } from "./theme.js";

const LONG_TABLE = 30;
const words = new Intl.Collator(undefined, { numeric: true });

export const addressOf = (answer, file) => `/api/answers/${answer.id}/${file}`;

/** Advice to add `--set path=value` is reworded. Other advice about flags and commands is for the command line. */
export const forThePage = (text) =>
  plainly(
    text
      .replace(/(add|Try) --set (?:"([^"=]+)=([^"]+)"|([^\s=]+)=(\S+?)(?=\.?(?:\s|$)))/g, (_, verb, ...parts) => {
        const [path, value] = parts.slice(0, 4).filter(Boolean);
        return `${verb === "Try" ? "Try setting" : "set"} ${path.replaceAll(".", " › ").replaceAll("_", " ")} to ${value}`;
      })
      .split(/(?<=[.!?]) (?=[A-Z`])/)
      .filter((sentence) => !/(^|[\s`])--[a-z]|worldwalker [a-z]/.test(sentence))
      .join(" "),
  );

async function copy(address, type, what) {
  try {
    const content = fetch(address).then(async (response) => {
      if (!response.ok) throw new Error();
      return new Blob([await response.arrayBuffer()], { type });
    });
    await navigator.clipboard.write([new ClipboardItem({ [type]: content })]);
    say(`Copied ${what}.`);
  } catch {
    say("That could not be copied. Download it instead, or ask again if the program was restarted.", true);
  }
}

const download = (address, label) => h("a.tool", { href: address, download: "" }, label);

const COPIES = [
  ["txt", "Copy for a forum", "as BBCode"],
  ["txt?format=bbcode-code", "Copy without table tags", "as BBCode, for a forum without tables"],
  ["txt?format=code", "Copy for chat", "for chat"],
  ["md", "Copy as Markdown", "as Markdown"],
];

const copiers = (answer, file) =>
  COPIES.map(([ending, label, how]) =>
    h("button.tool", { onclick: () => copy(addressOf(answer, `${file}.${ending}`), "text/plain", how) }, label),
  );

function chart(answer, { number, about }) {
  const [onScreen, chosen] = [isDark() ? "dark" : "light", state.shown.chartTheme ?? ""];
  const address = (ending) => addressOf(answer, `chart-${number}.${ending}?theme=${chosen || onScreen}`);
  const source = address("svg") + (isNarrow() ? "&narrow" : "");
  return h(
    "figure.chart",
    h("img", {
      key: source,
      src: source,
      alt: about,
      class: !state.shown[source] && "drawing",
      onload: () => show(source, true),
      onerror: () => show(source, true),
    }),
    h(
      "div.tools",
      { role: "group", "aria-label": "This chart" },
      h("button.tool", { onclick: () => copy(address("png"), "image/png", "the picture") }, "Copy picture"),
      ["png", "svg", "pdf"].map((ending) => download(address(ending), `Download ${ending.toUpperCase()}`)),
      h(
        "select.tool",
        {
          "aria-label": "Colours of the chart",
          value: chosen,
          onchange: ({ target }) => show("chartTheme", target.value),
        },
        Object.entries({ "": "Colours of the page", light: "Light", dark: "Dark", print: "For print" }).map(
          ([value, label]) => h("option", { value }, label),
        ),
      ),
    ),
  );
}

function sorted(table, order) {
  const rows = [...table.cells.keys()];
  if (!order) return rows;
  const [cell, value] = [(row) => table.cells[row][order.column], (row) => table.values[row][order.column]];
  const isBlank = (row) => typeof value(row) !== "number";
  const compare = (a, b) =>
    isBlank(a) && isBlank(b)
      ? words.compare(cell(a), cell(b)) * order.sign
      : isBlank(a) - isBlank(b) || (value(a) - value(b)) * order.sign;
  return rows.sort(compare);
}

/** `action` may give each row a button. */
export function table(answer, shown, action = null) {
  const key = `${answer.id} ${shown.number}`;
  const order = state.shown[key];
  const isCut = shown.cells.length > LONG_TABLE && !state.shown[`${key} whole`];
  const heading = ({ heading: text, is_figure }, column) => {
    const [first, sign] = [is_figure ? -1 : 1, order?.column === column ? order.sign : 0];
    const onclick = () => show(key, sign === -first ? null : { column, sign: sign ? -first : first });
    return h(
      "th",
      { scope: "col", class: is_figure && "figure", "aria-sort": { 1: "ascending", "-1": "descending" }[sign] },
      text && h("button", { onclick }, text),
    );
  };
  const row = (at) =>
    h(
      "tr",
      action && h("td", action(at)),
      shown.cells[at].map((cell, column) => h("td", { class: shown.columns[column].is_figure && "figure" }, cell)),
    );
  return h(
    "div.table",
    shown.title && h("h4", shown.title),
    h(
      "div.scrolls",
      { tabindex: 0, role: "region", "aria-label": shown.title || `Table ${shown.number + 1}` },
      h(
        "table",
        h("thead", h("tr", action && h("td"), shown.columns.map(heading))),
        h(
          "tbody",
          sorted(shown, order)
            .slice(0, isCut ? LONG_TABLE : undefined)
            .map(row),
        ),
      ),
    ),
    isCut &&
      h(
        "button.link",
        { onclick: () => show(`${key} whole`, true) },
        `Show all ${shown.cells.length.toLocaleString("en")} rows`,
      ),
    shown.note && h("p.hint", forThePage(shown.note)),
    h(
      "div.tools",
      { role: "group", "aria-label": "This table" },
      copiers(answer, `table-${shown.number}`),
      download(addressOf(answer, `table-${shown.number}.csv`), "Download CSV"),
    ),
  );
}

export const warnings = (texts) =>
  texts
    .map(forThePage)
    .filter(Boolean)
    .map((text) => h("p.warning", text));

function part(answer, page, action) {
  const tables = page.tables.map((each, at) => table(answer, each, at ? null : action));
  const notes = page.notes.map(forThePage).filter(Boolean);
  const charts = page.charts.map((each) => chart(answer, each));
  return [
    h("h3", page.title),
    h(
      "div.findings",
      page.findings.map((text) => h("p", forThePage(text) || (/\d%/.test(text) && text))),
    ),
    warnings(page.warnings),
    action ? [tables, charts] : [charts, tables],
    page.listings.map(({ title, lines }) =>
      title ? h("details", h("summary", title), h("pre", lines.join("\n"))) : lines.map((line) => h("p", line)),
    ),
    page.sections.map((section) => h("section", part(answer, section))),
    notes.length > 0 &&
      h(
        "details",
        h("summary", "How this was worked out"),
        notes.map((note) => h("p.hint", note)),
      ),
    h("p.hint", page.footer),
  ];
}

export const wholeTools = (answer) =>
  h(
    "div.tools",
    { role: "group", "aria-label": "The whole answer" },
    h("span", "All of it:"),
    copiers(answer, "whole"),
    download(addressOf(answer, "whole.html"), "Download as a web page"),
    download(addressOf(answer, "whole.json"), "Download JSON"),
  );

/** Whatever shows an answer stands in this, which says when the answer is not for the file as it now is. */
export function dated(command, inner) {
  const answer = state.answers[command];
  const isOld = !isCurrent(answer.job);
  const isEarlier = !isOld && state.jobs[command]?.id !== answer.job.id;
  const why = isOld ? "Out of date: this is from before your last edit." : "This answers an earlier question.";
  return h(
    "div.answer",
    { class: (isOld || isEarlier) && "old", "data-command": command },
    (isOld || isEarlier) && h("p.banner", { role: "status" }, why),
    h("div.content", inner),
  );
}

export function answerTo(command, action = null) {
  const answer = state.answers[command];
  return answer && dated(command, [part(answer, answer, action), wholeTools(answer)]);
}
