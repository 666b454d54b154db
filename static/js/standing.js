// Mark each link to a puzzle that this reader has started or solved.
"use strict";
{
  const show = () => {
    for (const link of document.querySelectorAll("a[data-puzzle]")) {
      const standing = ReaderProgress.of(/** @type {HTMLAnchorElement} */ (link));
      link.setAttribute("data-puzzle", standing);
      link.querySelector(".standing")?.remove();
      if (!standing) continue;
      const mark = Object.assign(document.createElement("span"), { className: "standing" });
      const words = Words.say(`standing_${standing}`);
      for (const name of ["aria-label", "title"]) mark.setAttribute(name, words);
      mark.setAttribute("role", "img");
      link.append(mark);
    }
  };
  for (const type of ["pageshow", "storage"]) addEventListener(type, show);
  show();
}
