// Figures that can be enlarged.

import { make } from "./elements.js";
import { scroller } from "./overflow.js";
import { showPanel } from "./panel.js";

export function addEnlarging(image) {
  function enlarge(event) {
    const large = make("img", { src: image.src, alt: image.alt });
    large.style.setProperty("--drawn-width", `${image.naturalWidth}px`);
    large.style.aspectRatio = `${image.naturalWidth} / ${image.naturalHeight}`;
    const caption = image.closest("figure").querySelector("figcaption")?.textContent ?? "";
    showPanel(event, "enlarged", caption.match(/^\s*(\S+\s[\w.]+):/)?.[1] ?? "Figure", scroller(large));
  }
  image.classList.add("enlarges");
  image.addEventListener("click", enlarge);
  image.after(make("button", { type: "button", className: "enlarge", onclick: enlarge }, "Enlarge"));
}
