import { boxes, redraw, state } from "./state.js";

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

export class Refusal extends Error {}

/** Posts if there is a body. While the program is not running it keeps trying, so that no edit is lost. */
export async function call(address, query = {}, body = undefined) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const options = body === undefined ? {} : { method: "POST", body: isJson ? JSON.stringify(body) : body };
  if (isJson) options.headers = { "Content-Type": "application/json" };
  for (;;) {
    const response = await fetch(`/api/${address}?${new URLSearchParams(query)}`, options).catch(() => null);
    if (state.isOffline === Boolean(response)) {
      state.isOffline = !response;
      redraw();
    }
    if (!response) {
      await pause(1000);
      continue;
    }
    const answer = await response.json().catch(() => null);
    if (response.ok && answer) return answer;
    throw new Refusal(answer?.error ?? "The program could not take that.");
  }
}

/** A file from the user's computer. One byte past the limit is enough for the server to refuse it. */
export async function upload(file) {
  return new Blob([await file.slice(0, state.largestFile + 1).arrayBuffer()]);
}

export function checkSize(text) {
  if (text.length > state.largestFile)
    throw new Refusal(`That text is larger than ${state.largestFile / 1e6} MB, which is the limit.`);
}

let keeping = null;

/** Keep `state.typed` for the next visit. */
export function keepTyped() {
  clearTimeout(keeping);
  keeping = setTimeout(() => {
    keeping = null;
    call("typed", {}, state.typed).catch(() => {});
  }, 250);
  redraw();
}

export function setBox(key, value) {
  boxes()[key] = value;
  keepTyped();
}

/** For the moment when the page is closed or reloaded. */
export function sendLast(address, query, body) {
  const content = new Blob([JSON.stringify(body)], { type: "application/json" });
  return navigator.sendBeacon(`/api/${address}?${new URLSearchParams(query)}`, content);
}

addEventListener("pagehide", () => keeping && sendLast("typed", {}, state.typed));
