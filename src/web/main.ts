// Starts the browser client.

import { byId } from "./dom.ts";
import { Game } from "./game.ts";

const game = new Game();
const mapToggle = byId("map-toggle");

byId("reconnect").addEventListener("click", () => game.connect());
mapToggle.addEventListener("click", () => {
  mapToggle.ariaExpanded = String(byId("game").classList.toggle("with-map"));
});
addEventListener("pagehide", () => game.store());

// After a click on a button or the story, typing still goes to the input box.
addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey, target }) => {
  const inEditor = target instanceof Node && byId("editor").contains(target);
  if (/^\S$/u.test(key) && !(ctrlKey || metaKey || altKey || inEditor)) byId("line").focus();
});

game.start();
