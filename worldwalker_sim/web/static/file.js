// Opening the file, and changing it. One request is out at a time, so edits arrive in the order they were made.

import { followRating, poll, stopRating } from "./jobs.js";
import { Refusal, call, checkSize, keepTyped, sendLast } from "./server.js";
import { boxes, redraw, say, state } from "./state.js";

const PAUSE_IN_TYPING = 450;
const LEAVE_THE_TEXT = ["save", "save as"];

let queue = Promise.resolve();
let sent = 0;
/** By field: an edit that waits for a pause in the typing. */
const waiting = new Map();

function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

const isTooLong = (typed) => typed?.length > state.largestFile;

const which = () => ({ name: state.file.name, version: state.file.version });

async function adopt(file) {
  const isOther = file.name !== state.file?.name;
  if (file.is_readable && file.revisions.catalogue !== state.catalogue?.key) {
    state.catalogue = { ...(await call("catalogue", { name: file.name })), key: file.revisions.catalogue };
  }
  if (isOther) Object.assign(state, { jobs: {}, answers: {}, typing: {}, shown: {} });
  state.file = file;
  if (isOther) {
    setAddress();
    await poll();
  }
  followRating();
  redraw();
}

export function setAddress() {
  history.replaceState(null, "", address(state.tab));
}

export const address = (tab) => `#${new URLSearchParams({ tab, file: state.file.name })}`;

export function open(name, isRemembered = true) {
  flush();
  return inTurn(async () => {
    const file = await call("file", { name });
    if (state.file && state.file.name !== name) stopRating();
    await adopt(file);
    if (isRemembered) remember();
  });
}

function remember() {
  if (state.typed.file === state.file.name) return;
  state.typed.file = state.file.name;
  keepTyped();
}

/** Notice what another program or window has done to it. */
export function refresh() {
  return inTurn(async () => {
    const file = await call("file", which());
    if (file.version !== state.file.version) {
      for (const id of Object.keys(state.typing)) if (!waiting.has(id) && !sent) delete state.typing[id];
    }
    if (JSON.stringify(file) !== JSON.stringify(state.file)) await adopt(file);
  });
}

/** Any request that answers with the changed file. Until it has, no answer counts as current. */
export function change(send, isAnEdit = true) {
  const edit = {};
  if (isAnEdit) state.edits.add(edit);
  sent += 1;
  redraw();
  return inTurn(async () => {
    try {
      const { notes, ...file } = await send(which());
      await adopt(file);
      remember();
      return notes;
    } finally {
      sent -= 1;
      state.edits.delete(edit);
      redraw();
    }
  });
}

/**
 * Gives whether it was taken. `details` may be a function, to be worked out from the file as it is by then.
 * A refusal is shown at the field of this id, or else as a notice.
 */
export async function edit(action, details = {}, { id = null, joinsLast = false } = {}) {
  flush();
  if (["undo", "redo", "revert"].includes(action)) [state.typing, boxes().refused] = [{}, {}];
  const typed = state.typing[id];
  try {
    await change(async () => {
      if (typed) checkSize(typed);
      const file = await call("edit", ...request(action, details, joinsLast ? id : ""));
      if (action === "text") boxes().typedOver = file.version;
      return file;
    }, !LEAVE_THE_TEXT.includes(action));
    if (boxes().refused?.[id]) setRefused(id, undefined);
    return true;
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    if (id) setRefused(id, { message: refusal.message, typed: isTooLong(typed) ? undefined : typed });
    else say(refusal.message, true);
    refresh().catch(() => {});
    return false;
  } finally {
    // What is being typed stays as it is, spaces and all, until its field is left.
    const isBeingTyped = joinsLast && document.activeElement?.id === id;
    if (state.typing[id] === typed && !isBeingTyped && !isTooLong(typed)) delete state.typing[id];
    redraw();
  }
}

/** A whole new text goes with the version that it was typed over, so that it cannot replace a later one unseen. */
const request = (action, details, field) => [
  action === "text" ? { ...which(), version: boxes().typedOver } : which(),
  { action, details: details instanceof Function ? details() : details, field },
];

function setRefused(id, refused) {
  boxes().refused = { ...boxes().refused, [id]: refused };
  keepTyped();
}

/** An edit by typing, which is sent at the next pause. */
export function editSoon(id, typed, action, details) {
  clearTimeout(waiting.get(id)?.timer);
  state.typing[id] = typed;
  state.edits.add(id);
  waiting.set(id, { action, details, timer: setTimeout(flush, PAUSE_IN_TYPING) });
  redraw();
}

export function flush() {
  const due = [...waiting];
  waiting.clear();
  for (const [id, { action, details, timer }] of due) {
    clearTimeout(timer);
    edit(action, details, { id, joinsLast: true });
    state.edits.delete(id);
  }
}

export function leaveField(id) {
  const typed = state.typing[id];
  settled().then(() => {
    if (state.typing[id] === typed && !isTooLong(typed)) delete state.typing[id];
    redraw();
  });
}

export function settled() {
  flush();
  return queue;
}

addEventListener("beforeunload", (event) => {
  const [[id, last] = []] = waiting;
  const isSafe = last
    ? !sent && !state.isOffline && sendLast("edit", ...request(last.action, last.details, id))
    : sent <= (state.isOffline ? 0 : 1);
  if (!isSafe) event.preventDefault();
  else if (last) {
    clearTimeout(last.timer);
    waiting.clear();
    state.edits.delete(id);
  }
});
