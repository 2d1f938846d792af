// Following links inside the page: Back returns to where the reader was, and previews keep out of the way.

import { all } from "./elements.js";

/** Chromium would go back to the heading that the address names, so each step of history keeps its own height. */
export function rememberPlaces() {
  const remember = () => history.replaceState({ ...history.state, scrolled: scrollY }, "");
  addEventListener("scrollend", remember);
  addEventListener("click", remember, { capture: true });
  addEventListener("popstate", ({ state }) => {
    if (state?.scrolled === undefined) return;
    // The browser makes its own jump after this event.
    requestAnimationFrame(() => scrollTo({ top: state.scrolled, behavior: "instant" }));
  });
}

/** Quarto previews what a link points at. Tab passes a preview by, and Escape closes it. */
export function tamePreviews() {
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Tab" && key !== "Escape") return;
    for (const preview of all("[data-tippy-root]")) preview._tippy.unmount();
  });
}
