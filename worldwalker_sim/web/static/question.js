// A question's form, with its button, its progress, a way to cancel, and what went wrong.

import { forThePage } from "./answer.js";
import { h } from "./dom.js";
import { control } from "./fields.js";
import { complaints } from "./inputs.js";
import { settled } from "./file.js";
import { fold, questionForm } from "./forms.js";
import { ask, cancel, isCurrent, isRunning } from "./jobs.js";
import { boxes, focus, state } from "./state.js";

export function progress(job) {
  const { done, total, what } = job?.progress ?? {};
  const count = (number) => number.toLocaleString("en");
  const words = done ? `${count(done)}${total ? ` of ${count(total)}` : ""} ${what}` : "Working";
  return h(
    "div.progress",
    h("progress", {
      key: Boolean(total),
      "aria-label": "Progress",
      max: total ? total : null,
      value: total ? done : null,
    }),
    h("span", words, job?.seconds > 1 && ` · ${job.seconds} s`),
  );
}

const leaves = (value) =>
  typeof value === "object" && value ? Object.values(value).flatMap(leaves) : [String(value ?? "")];

/** The field that a refusal is about: by its path, by the flag that it opens with, or by the words that it quotes. */
function fieldOf(mistake, fields, options) {
  const named = mistake.path?.[0] ?? mistake.message.match(/^--([\w-]+)/)?.[1] ?? "";
  const quoted = [...mistake.message.matchAll(/'([^']+)'/g)].map((found) => fold(found[1]));
  const isQuoted = (field) =>
    leaves(options[field.key]).some((typed) => quoted.slice(0, 1).some((words) => fold(typed).includes(words)));
  return fields.find((field) => fold(field.key) === fold(named)) ?? fields.find(isQuoted);
}

export async function run(command, options) {
  await settled();
  await ask(command, options());
}

/**
 * `fields` are as the server describes a file's. `asked` turns what was typed into the command's options, and `extra`
 * draws any controls that are not plain fields.
 */
export function question(
  command,
  { fields = [], defaults = {}, verb, asked = (options) => options, extra = null, isPossible = state.file.has_fight },
) {
  const [form, job] = [questionForm(command, defaults), state.jobs[command]];
  const failed = job?.state === "failed" && isCurrent(job) && !isRunning(command) ? job.mistakes : [];
  const placed = failed.map((each) => {
    const message = each.message.replace(/^--[\w-]+: (.)/, (_, first) => first.toUpperCase());
    return { message: forThePage(message) || message, path: [command, fieldOf(each, fields, job.options)?.key] };
  });
  form.mistakes = placed;
  const onsubmit = (event) => {
    event.preventDefault();
    // What is typed in a list's box, and not added yet, is meant too.
    for (const box of event.target.closest(".card").querySelectorAll(".adder button")) box.click();
    run(command, () => asked(form.options()));
  };
  const stop = () => cancel(command).then(() => focus(`#run-${command}`));
  return h(
    "form.question",
    { key: command, onsubmit },
    h(
      "div.fields",
      fields.map((field) => (field.draw ? field.draw(form) : control(field, [command, field.key], form))),
    ),
    extra?.(form),
    h(
      "div.actions",
      h("button.primary", { id: `run-${command}`, disabled: !isPossible }, verb),
      isRunning(command) && [
        progress(job?.state === "running" && job),
        h("button", { id: `cancel-${command}`, type: "button", onclick: stop }, "Cancel"),
      ],
      !isRunning(command) &&
        job?.state === "cancelled" &&
        h("span.hint", { role: "status" }, "Cancelled. Asking again goes on from the work that was finished."),
      !isPossible &&
        h(
          "span.hint",
          state.file.is_sound ? "This needs two sides. Add some foes under Fight." : "Mend the file's mistakes first.",
        ),
    ),
    complaints(placed.filter((each) => !each.path[1]).map((each) => each.message)),
  );
}

/** For a view that is empty without its answer: ask as soon as it is opened. */
export function askOnce(command, defaults = {}) {
  if (state.file.has_fight && !state.jobs[command] && !state.shown[`asked ${command}`]) {
    state.shown[`asked ${command}`] = true;
    run(command, () => boxes()[command] ?? defaults);
  }
}
