// The frame of the page: its header, its tabs, and the rating beside them.

import { h, patch } from "./dom.js";
import { address, edit, open, refresh, setAddress } from "./file.js";
import { followRating, poll } from "./jobs.js";
import { call, pause } from "./server.js";
import { drawWith, focus, redraw, say, state } from "./state.js";
import { isDark, switchTheme } from "./theme.js";
import { balanceView } from "./views/balance.js";
import { diceView } from "./views/dice.js";
import { fightView } from "./views/fight.js";
import { dialog, fileBanners, save, showFiles } from "./views/files.js";
import { handoutView } from "./views/handout.js";
import { mapView } from "./views/map.js";
import { oddsView, rating } from "./views/rating.js";
import { replayView } from "./views/replay.js";
import { rulesView } from "./views/rules.js";
import { textView } from "./views/text.js";

const BETWEEN_LOOKS_AT_THE_DISK = 2000;
const TABS = {
  "Game master": {
    fight: ["Fight", fightView],
    map: ["Map", mapView],
    odds: ["Odds", oddsView],
    replay: ["Replay", replayView],
    handout: ["Handout", handoutView],
  },
  Designer: { rules: ["Rules", rulesView], balance: ["Balance", balanceView] },
  Anyone: { dice: ["Dice", diceView], text: ["File", textView] },
};
const VIEWS = new Map(Object.values(TABS).flatMap(Object.entries));

function header() {
  const { file } = state;
  return h(
    "header",
    h("button.skip", { onclick: () => focus("main") }, "Skip to the content"),
    h("h1", h("img", { src: "/static/icon.svg", alt: "" }), h("span", "worldwalker")),
    h(
      "button.file",
      { id: "files", onclick: showFiles, title: "Open another file, or start a new one" },
      h("span.verb", "Open or new"),
      h("bdi", file.name),
    ),
    h(
      "span.saved",
      { role: "status" },
      file.game?.title,
      file.game && " · ",
      file.is_saved ? "Saved" : "Not saved yet",
    ),
    h(
      "div.buttons",
      h("button", { "aria-disabled": !file.can_undo, onclick: () => edit("undo"), title: "Ctrl-Z" }, "Undo"),
      h("button", { "aria-disabled": !file.can_redo, onclick: () => edit("redo"), title: "Ctrl-Shift-Z" }, "Redo"),
      h("button.save", { id: "save", class: !file.is_saved && "due", onclick: save, title: "Ctrl-S" }, "Save"),
      h("button", { onclick: switchTheme }, isDark() ? "Light" : "Dark"),
    ),
  );
}

function tabs(current) {
  const isOffered = ([tab]) => tab !== "map" || state.catalogue?.map_signs.length;
  const link = ([tab, [label]]) =>
    h("a", { href: address(tab), "aria-current": tab === current ? "page" : null }, label);
  return h(
    "nav.tabs",
    { "aria-label": "Views" },
    Object.entries(TABS).map(([who, own]) => h("div", h("span", who), Object.entries(own).filter(isOffered).map(link))),
  );
}

function page() {
  const { file, notice } = state;
  const tab = !file.is_readable
    ? "text"
    : state.tab === "map" && !state.catalogue.map_signs.length
      ? "fight"
      : state.tab;
  // Broken YAML has no forms to show, so the page stays on the text even once that is mended.
  state.tab = tab;
  document.title = `${file.name}${file.is_saved ? "" : " *"} · worldwalker`;
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  return [
    header(),
    tabs(tab),
    h(
      "div.banners",
      state.isOffline &&
        h(
          "p.banner.bad",
          { role: "alert" },
          "The program is not running. Start it again, and this page will carry on with all your edits.",
        ),
      fileBanners(),
    ),
    h(
      "div.columns",
      { class: tab === "dice" && "alone" },
      h("main", { key: `${tab} ${file.name}`, tabindex: -1 }, VIEWS.get(tab)[1]()),
      tab !== "dice" && rating(),
    ),
    dialog(),
    h(
      "div.notices",
      { "aria-live": "polite" },
      notice &&
        h(
          "p",
          { class: notice.isBad && "bad" },
          notice.text,
          h("button.remove", { "aria-label": "Dismiss", onclick: () => say(null, true) }, "×"),
        ),
    ),
  ];
}

function readAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  state.tab = VIEWS.has(asked.get("tab")) ? asked.get("tab") : "fight";
  return asked.get("file") ?? "";
}

function shortcut(event) {
  const key = (event.ctrlKey || event.metaKey) && !event.altKey && !state.dialog && event.key.toLowerCase();
  const isTyping = event.target.matches("input, textarea");
  if (key === "s") save();
  else if (["z", "y"].includes(key) && !isTyping) edit(key === "y" || event.shiftKey ? "redo" : "undo");
  else return;
  event.preventDefault();
}

async function start() {
  const found = await call("start", { name: readAddress() });
  Object.assign(state, { folder: found.folder, typed: found.typed, largestFile: found.largest_file });
  await open(found.name, false);
  drawWith(() => patch(document.getElementById("page"), h("div", page()).children));
  redraw();
  addEventListener("keydown", shortcut);
  addEventListener("hashchange", () => {
    const name = readAddress();
    if (name && name !== state.file.name) open(name).catch(setAddress);
    redraw();
  });
  for (;;) {
    await pause(BETWEEN_LOOKS_AT_THE_DISK);
    if (document.hidden) continue;
    // A restarted program has forgotten an example that was never edited, and the answers.
    await refresh().catch(() => call("start", { name: state.file.name }).then(({ name }) => open(name, false)));
    await poll();
    followRating();
  }
}

addEventListener("unhandledrejection", ({ reason }) => say(reason.message, true));
start();
