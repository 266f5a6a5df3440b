import { keepTyped } from "./server.js";
import { redraw, state } from "./state.js";

const [dark, narrow] = ["(prefers-color-scheme: dark)", "(max-width: 600px)"].map((query) => matchMedia(query));
dark.onchange = narrow.onchange = redraw;

export const isDark = () => (state.typed.theme ? state.typed.theme === "dark" : dark.matches);
export const isNarrow = () => narrow.matches;

/** Back at the system's own choice, it follows the system again. */
export function switchTheme() {
  state.typed.theme = isDark() !== dark.matches ? undefined : isDark() ? "light" : "dark";
  keepTyped();
}
