// Asking questions, and following them until they are answered.

import { Refusal, call } from "./server.js";
import { redraw, state } from "./state.js";

const BETWEEN_POLLS = 100;
let latest = 0;
let timer = null;
/** The commands whose question is on its way. */
const asking = new Set();

/** Only the reply to the latest request counts, since an earlier one may come later. */
async function track(address, body) {
  const [number, name] = [++latest, state.file.name];
  clearTimeout(timer);
  try {
    const jobs = await call(address, { name }, body);
    const fresh = Object.entries(jobs).filter(
      ([command, job]) => job.answer && job.answer !== state.answers[command]?.id,
    );
    const answers = await Promise.all(fresh.map(([, job]) => call(`answers/${job.answer}`).catch(() => null)));
    if (number !== latest || name !== state.file.name) return;
    fresh.forEach(([command, job], at) => answers[at] && keepAnswer(command, { ...answers[at], job }));
    state.jobs = jobs;
  } finally {
    if (
      number === latest &&
      (asking.size > (body ? 1 : 0) || Object.values(state.jobs).some((job) => job.state === "running"))
    ) {
      timer = setTimeout(poll, BETWEEN_POLLS);
    } else if (body) {
      clearTimeout(timer);
      timer = setTimeout(poll, BETWEEN_POLLS);
    }
    redraw();
  }
}

function keepAnswer(command, answer) {
  const last = state.answers[command];
  if (command === "rating" && last && !last.job.is_rough && last.job.revision !== answer.job.revision)
    state.answers.before = last;
  state.answers[command] = answer;
}

export const poll = () => track("jobs");

export async function ask(command, options = {}) {
  asking.add(command);
  redraw();
  try {
    await track("ask", { command, options });
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
  } finally {
    asking.delete(command);
    if (command === "rating") setTimeout(followRating, BETWEEN_POLLS * 3);
    redraw();
  }
}

export const cancel = (command) => track("cancel", { command });

export const isRunning = (command) => asking.has(command) || state.jobs[command]?.state === "running";

/** Whether a job or an answer's job is about the file as it stands, with every edit that has been typed. */
export const isCurrent = (job) =>
  Boolean(job) && !state.edits.size && Object.values(state.file.revisions).includes(job.revision);

export function followRating() {
  const { file, jobs } = state;
  if (asking.has("rating")) return;
  if (!file.has_fight) stopRating();
  else if (
    jobs.rating?.revision !== file.revisions.fight ||
    (jobs.rating.state === "cancelled" && state.shown.stoppedAt !== file.revisions.fight)
  )
    ask("rating");
}

export function stopRating() {
  if (state.jobs.rating?.state === "running") cancel("rating");
}
