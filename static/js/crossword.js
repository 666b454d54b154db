// Start each crossword.
"use strict";
for (const root of document.querySelectorAll("div.crossword[data-play]"))
  new CrosswordPlayer(/** @type {HTMLElement} */ (root));
