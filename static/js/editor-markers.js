"use strict";
// A listing's call-out markers in the margin of its editor, where they follow their lines.

// biome-ignore lint/correctness/noUnusedVariables: playground.js uses it
class EditorMarkers {
  /** @param {Element} listing @param {HTMLTextAreaElement} area */
  constructor(listing, area) {
    this.area = area;
    this.markers = [...listing.querySelectorAll(".callout")].map((original) => {
      const before = new Range();
      before.setStart(listing, 0);
      before.setEndBefore(original);
      const copy = /** @type {HTMLElement} */ (original.cloneNode(true));
      copy.removeAttribute("id");
      return { original, copy, id: original.id, line: `${before}`.split("\n").length - 1 };
    });
    area.after(...this.markers.map(({ copy }) => copy));
    this.place();
  }

  /** A note links back to whichever of the two is in sight. @param {boolean} isOpen */
  show(isOpen) {
    for (const { original, copy, id } of this.markers.filter((marker) => marker.id)) {
      (isOpen ? original : copy).removeAttribute("id");
      (isOpen ? copy : original).id = id;
    }
  }

  place() {
    const [old, now] = [this.area.defaultValue, this.area.value].map((code) =>
      code.split("\n").map((line) => line.trim()),
    );
    let [from, row] = [-1, -1];
    for (const { copy, line } of this.markers) {
      // If their lines are gone, the markers still keep their order, and a row each.
      if (line !== from) row = Math.max(EditorMarkers.moved(line, old, now), row + 1);
      from = line;
      copy.style.setProperty("--row", `${row}`);
    }
    this.area.parentElement?.style.setProperty("--rows", `${row + 1}`);
  }

  /** Where a line is now. One that was changed keeps its distance from the last that was not.
   * @param {number} line @param {string[]} old @param {string[]} now */
  static moved(line, old, now) {
    for (let above = line; above >= 0; above--) {
      const text = old[above];
      const repeats = old.slice(0, above).filter((other) => other === text).length;
      const found = [...now.keys()].filter((index) => now[index] === text)[repeats];
      if (text && found !== undefined) return Math.min(found + line - above, now.length - 1);
    }
    return Math.min(line, now.length - 1);
  }
}
