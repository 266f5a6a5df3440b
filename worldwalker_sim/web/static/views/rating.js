// How deadly the fight is, beside every view. It follows each edit.

import { answerTo, forThePage, warnings } from "../answer.js";
import { h } from "../dom.js";
import { idOf, plainly } from "../inputs.js";
import { address, setAddress } from "../file.js";
import { ask, cancel, isCurrent } from "../jobs.js";
import { VIEW_OF_KEY } from "../forms.js";
import { progress } from "../question.js";
import { setBox } from "../server.js";
import { focus, show, state } from "../state.js";

const HEADLINES = 4;
const MOST_MISTAKES = 6;

const current = () => (state.file.has_fight && isCurrent(state.answers.rating?.job) ? state.answers.rating : null);

/** A rough figure gets no more digits than it has earned. */
function roughly(chance) {
  const rounded = 10 * Math.round(10 * chance);
  return rounded === 0 ? "rare" : rounded === 100 ? "nearly all" : `about ${rounded}%`;
}

function ladder(word, isRough) {
  const { ratings } = state.catalogue;
  return h(
    "div.ladder",
    { "aria-hidden": "true", class: isRough && "rough" },
    ratings.map((each, at) =>
      h("span", { title: each, class: `step-${at} ${at <= ratings.indexOf(word) ? "lit" : ""}` }),
    ),
  );
}

function chances(answer) {
  return h(
    "dl.chances",
    answer.fields.rows.slice(0, HEADLINES).map((row, at) => {
      const [figure, margin] = answer.job.is_rough
        ? [roughly(row.chance)]
        : answer.tables[0].cells[at][1].split(/ (?=\()/);
      return h(
        "div",
        { "data-measure": row.measure },
        h("dt", row.event),
        h("dd", h("b", figure), margin && h("small", ` ${margin}`)),
        h("dd.bar", h("span", { style: { width: `${100 * row.chance}%` } })),
      );
    }),
  );
}

function whatIfs(answer) {
  const rows = answer.fields.what_ifs;
  return (
    rows.length > 0 && [
      h("h3", "What if"),
      h(
        "ul.what-ifs",
        rows.map((row) => h("li", h("span", row.what_if), h("b", row.rating))),
      ),
    ]
  );
}

function goTo({ path = [], file, line }) {
  const [first, second, third] = path;
  const isRule = VIEW_OF_KEY[first] === "rules" || state.catalogue?.homebrew.includes(first);
  state.tab = isRule ? "rules" : !first || !state.file.is_readable ? "text" : (VIEW_OF_KEY[first] ?? "fight");
  if (isRule) setBox("entry", first === "changes" ? { kind: second, name: third } : { kind: first, name: second });
  if (state.tab === "balance") setBox("question", first === "claims" ? "check" : first);
  if (state.tab === "fight") setBox("panel", first === "characters" ? { kind: "sheet", name: second } : null);
  if (state.tab === "text" && !file) show("line", line);
  setAddress();
  focus(state.tab === "text" ? "#text" : `[aria-invalid=true], #${idOf(path.slice(0, 3))}`);
}

export function mistakeList(mistakes, most = Infinity) {
  const where = ({ path, file, line }) =>
    [
      file,
      path.length
        ? path
            .filter((key) => key !== "characters")
            .map((key) => (typeof key === "number" ? key + 1 : key))
            .join(" › ")
        : line && `line ${line}`,
    ]
      .filter(Boolean)
      .join(", ");
  return h(
    "ul.mistakes",
    mistakes
      .slice(0, most)
      .map((each) =>
        h(
          "li",
          where(each) && h("button.link", { onclick: () => goTo(each) }, where(each)),
          h("span", plainly(each.message)),
        ),
      ),
    mistakes.length > most && h("li", `And ${mistakes.length - most} more.`),
  );
}

function body() {
  const { file } = state;
  const [answer, job] = [current(), isCurrent(state.jobs.rating) ? state.jobs.rating : null];
  const headline = (words, look = "quiet") => h("p.word", { class: look }, words);
  const isEmpty = file.sides?.some((side) => !side.rows.length);
  if (!state.edits.size && (!file.has_fight || !file.is_sound)) {
    if (isEmpty && file.mistakes.every((each) => ["sides", "day"].includes(each.path[0])))
      return [headline("No fight yet"), h("p", "Put someone on each side, and the rating appears here.")];
    return [
      headline(
        file.mistakes.length > 1 ? `${file.mistakes.length} things to mend` : "Something to mend",
        "quiet wrong",
      ),
      mistakeList(file.mistakes, MOST_MISTAKES),
    ];
  }
  if (job?.state === "failed" && (!answer || answer.job.is_rough)) {
    return [
      headline("No rating", "quiet wrong"),
      job.mistakes.map((each) => h("p", each.message)),
      h("button", { onclick: () => ask("rating") }, "Try again"),
    ];
  }
  const isRough = !answer || answer.job.is_rough;
  const isStopped = job?.state === "cancelled" && state.shown.stoppedAt === job.revision;
  const before = answer
    ? state.answers.before
    : [state.answers.rating, state.answers.before].find((each) => each && !each.job.is_rough);
  const stop = () => {
    state.shown.stoppedAt = job.revision;
    cancel("rating");
  };
  const { rating: word, rating_low, rating_high, fights } = answer?.fields ?? {};
  const doubt = !isRough && [rating_low, rating_high].find((each) => each !== word);
  return [
    h(
      "div.headline",
      { role: "status" },
      answer
        ? h("p.word", { class: isRough && "rough" }, word, isRough && "?")
        : headline(isStopped ? "Stopped" : "Rolling…"),
      answer &&
        h(
          "span.stage",
          isRough ? "rough guess" : doubt ? `or perhaps ${doubt}` : `${fights.toLocaleString("en")} fights`,
        ),
    ),
    ladder(word, isRough),
    answer && chances(answer),
    h(
      "div.further",
      answer && isRough && h("p.hint", "The sides are still rehearsing their tactics, which can move this a long way."),
      job?.state === "running" &&
        h(
          "div.actions",
          answer && !isRough ? h("span.hint", "Trying the what-ifs…") : progress(job),
          h("button.link", { onclick: stop, "aria-label": "Stop rating" }, "Stop"),
        ),
      isStopped && h("button", { onclick: () => ask("rating") }, "Go on"),
      before &&
        h(
          "p.hint.before",
          `Rated earlier: ${before.fields.rating}, ${before.fields.rows[1].event.toLowerCase()} ${before.tables[0].cells[1][1].split(" (")[0]}.`,
        ),
      file.mistakes.length > 0 && !state.edits.size && mistakeList(file.mistakes, MOST_MISTAKES),
      !isRough && [
        h("p.hint.why", [answer.findings[0], answer.findings.at(-1)].map(forThePage).join(" ")),
        warnings(answer.warnings),
        whatIfs(answer),
        state.tab !== "odds" && h("a", { href: address("odds") }, "Who is in danger, charts and all the figures"),
      ],
    ),
    // A narrow window has room for little more than the figures.
    !isRough &&
      h(
        "a.rest",
        { href: address("odds") },
        answer.warnings.length
          ? `${answer.warnings.length > 1 ? "Warnings" : "A warning"}, margins and more`
          : "Margins, what-ifs and more",
      ),
  ];
}

export function rating() {
  const answer = current();
  const stage = !answer ? "none" : answer.job.is_rough ? "rough" : "final";
  const party = state.file.sides?.[0].name;
  return h(
    "aside.rating.card",
    { "aria-label": "Rating", "data-stage": stage },
    h("h2", party ? ["How deadly for ", h("bdi", party), "?"] : "How deadly?"),
    body(),
  );
}

export function oddsView() {
  const isReady = state.file.has_fight && state.answers.rating && !state.answers.rating.job.is_rough;
  const waiting = state.file.has_fight
    ? ["The full figures come as soon as the sides have rehearsed.", progress(state.jobs.rating)]
    : "There are no odds until the fight has two sides and no mistakes.";
  return h("section.card", h("h2", "The odds in full"), isReady ? answerTo("rating") : h("div.empty", waiting));
}
