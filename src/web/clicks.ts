// What every click on the page has in common: a double click counts once, and `data-line` is a command.

import { byId, element } from "./dom.ts";
import { usingTouch } from "./touch.ts";

interface Listener {
  /** With `fills`, the line is only to be put in the input box. */
  command(line: string, fills: boolean): void;
  focusInput(): void;
}

const DOUBLE_CLICK_MS = 300;
/** How far the second of two clicks may stray. */
const STRAY_PX = { mouse: 8, finger: 24 };
const ACTING = "[data-line], [data-menu], #map, .dock button:not(#send, #less, #more)";

export function watchClicks(listener: Listener): void {
  const onClick = (event: MouseEvent): void => {
    const control = event.target instanceof Element && event.target.closest(ACTING);
    if (!control) return;
    // A click made with the keyboard has no count, and leaves the focus where its user put it.
    if (event.detail > 0) {
      cover(event, usingTouch() ? STRAY_PX.finger : STRAY_PX.mouse);
      // Enter must not press a button that was only clicked, and a tap must not bring up a phone's keyboard.
      if (!usingTouch()) listener.focusInput();
      else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    }
    const line = control.getAttribute("data-line");
    if (line !== null) listener.command(line.replace(/[\r\n]+/g, " "), control.hasAttribute("data-fills"));
  };
  byId("game").addEventListener("click", onClick, { capture: true });
  // In the editor, a second click could land on a button that saves over someone's work.
  byId("editor").addEventListener("click", (event) => {
    const isButton = event
      .composedPath()
      .some((part) => part instanceof HTMLButtonElement && !part.hasAttribute("data-repeats"));
    if (isButton && event.detail > 0) cover(event, usingTouch() ? STRAY_PX.finger : STRAY_PX.mouse);
  });
}

/** The cover takes the second click of a pair, whatever has come to lie under the pointer by then. */
function cover({ clientX, clientY }: MouseEvent, reach: number): void {
  const patch = element("div", { class: "click-cover" });
  const size = `${2 * reach}px`;
  Object.assign(patch.style, { left: `${clientX - reach}px`, top: `${clientY - reach}px`, width: size, height: size });
  patch.addEventListener("mousedown", (event) => event.preventDefault());
  document.body.append(patch);
  setTimeout(() => patch.remove(), DOUBLE_CLICK_MS);
}
