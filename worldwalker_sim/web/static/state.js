// What the page knows, and drawing it again.

export const state = {
  folder: "",
  /** The open file, as the server shows it. */
  file: null,
  catalogue: null,
  tab: "fight",
  /** By command: the latest question about this file, and the last answer that came. */
  jobs: {},
  answers: {},
  /** By field: what was typed and is not in the file yet. */
  typing: {},
  /** Edits that are typed or sent, and not yet in `file`. */
  edits: new Set(),
  /** Kept by the server between visits: the boxes that are no part of a file. */
  typed: {},
  dialog: null,
  notice: null,
  isOffline: false,
  /** What is unfolded, selected or sorted. */
  shown: {},
};

let draw = () => {};
let isDue = false;
let focusOn = null;

export const drawWith = (how) => {
  draw = how;
};

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    const active = document.activeElement;
    const [label, around] = [active.getAttribute("aria-label"), active.closest("main [tabindex='-1'], main")];
    draw();
    if (focusOn) document.querySelector(focusOn)?.focus();
    else if (around && !active.isConnected)
      keepFocus(label, around.isConnected ? around : document.querySelector("main"));
    focusOn = null;
  });
}

/** When what had the focus is gone, it passes to its successor, or else to what was around it. */
function keepFocus(label, around) {
  const successor = label && around.querySelector(`[aria-label="${CSS.escape(label)}"]`);
  (successor || around).focus({ preventScroll: true });
}

export function focus(selector) {
  focusOn = selector;
  redraw();
}

export function show(key, value) {
  state.shown[key] = value;
  redraw();
}

/** Tell of something that has no field to stand beside. Good news goes by itself. */
export function say(text, isBad = false) {
  const notice = (state.notice = text && { text, isBad });
  if (!isBad) setTimeout(() => state.notice === notice && say(null, true), 4000);
  redraw();
}

/** This file's part of `typed`. */
export const boxes = () => ((state.typed.files ??= {})[state.file.name] ??= {});
