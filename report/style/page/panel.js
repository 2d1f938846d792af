// A panel over the page. It is a step in the browser's history, so that Back closes it.

import { make } from "./elements.js";
import { markOverflow } from "./overflow.js";

const DOUBLE_TAP = 500; // milliseconds
const FINGER = 30; // pixels

/** Back, Escape, the button or a press outside closes it. `opening` is the event that asked for it. */
export function showPanel(opening, className, title, ...children) {
  const close = make("button", { type: "button", onclick: goBack }, "Close");
  const body = make("div", { className: "panel-body" }, children);
  const top = make("div", { className: "panel-top" }, make("strong", {}, title), close);
  const panel = make("dialog", { className: `panel ${className}`, ariaLabel: title }, top, body);
  let leaving = false;

  function goBack() {
    if (!leaving) history.back();
    leaving = true;
  }

  function onPress(event) {
    const distance = Math.hypot(event.clientX - opening.clientX, event.clientY - opening.clientY);
    if (event.detail && distance < FINGER && event.timeStamp - opening.timeStamp < DOUBLE_TAP) {
      event.preventDefault(); // the second half of a double tap
      event.stopPropagation();
    } else if (event.target === panel) goBack();
  }

  function onEscape(event) {
    event.preventDefault();
    goBack();
  }

  function onBack() {
    leaving = true;
    panel.close();
    panel.remove();
  }

  panel.addEventListener("click", onPress, { capture: true });
  panel.addEventListener("cancel", onEscape);
  addEventListener("popstate", onBack, { once: true });
  history.replaceState({ scrolled: scrollY }, "");
  history.pushState({ scrolled: scrollY }, "");
  document.body.append(panel);
  panel.showModal();
  markOverflow(panel);
}
