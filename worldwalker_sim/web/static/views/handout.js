// The sheet to run the fight from.

import { addressOf, dated, wholeTools } from "../answer.js";
import { h } from "../dom.js";
import { isCurrent } from "../jobs.js";
import { askOnce, question } from "../question.js";
import { state } from "../state.js";

export function handoutView() {
  askOnce("handout");
  const answer = state.answers.handout;
  const fit = ({ target }) => (target.style.height = `${target.contentDocument.documentElement.scrollHeight + 4}px`);
  return h(
    "section.card",
    h("h2", "The handout"),
    h(
      "p.hint",
      "A page or two to run the fight from: stat blocks, wound tracks, how the foes play, and two ways to adjust it at the table.",
    ),
    question("handout", { verb: answer ? "Make it again" : "Make the handout" }),
    answer &&
      dated("handout", [
        h(
          "div.actions",
          h(
            "button.primary",
            {
              disabled: !isCurrent(answer.job),
              onclick: () => document.getElementById("handout").contentWindow.print(),
            },
            "Print",
          ),
          wholeTools(answer),
        ),
        h(
          "div.scrolls",
          { tabindex: 0 },
          h("iframe", {
            key: answer.id,
            id: "handout",
            title: "The handout",
            src: addressOf(answer, "whole.html"),
            sandbox: "allow-same-origin allow-modals",
            onload: fit,
          }),
        ),
      ]),
  );
}
