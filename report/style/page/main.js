// What every HTML paper can do. Each module beside this one has one part of it.

import { addContents } from "./contents.js";
import { onLink } from "./data.js";
import { all } from "./elements.js";
import { addEnlarging } from "./figures.js";
import { rememberPlaces, tamePreviews } from "./links.js";
import { fitWideParts } from "./overflow.js";
import { addTracing } from "./traces.js";

// Quarto's own scripts wait for the same event, and come first.
document.addEventListener("DOMContentLoaded", () => {
  addContents();
  for (const image of all("main figure img:not(a img)")) addEnlarging(image);
  fitWideParts();
  addTracing();
  rememberPlaces();
  tamePreviews();
  document.addEventListener("click", onLink);
});
