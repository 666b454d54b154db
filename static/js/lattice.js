"use strict";
// Lattice paths: generator/puzzles/lattice.py and templates/exhibits/lattice/drawings.html, for the browser.
{
  /** @typedef {{rows: number, columns: number, cross: boolean, diagonal: boolean}} Grid */

  const { canvas, grouped } = Stepper;
  /** @type {Record<string, number[]>} */
  const MOVES = { R: [0, 1], B: [1, 1], D: [1, 0] };

  /** @param {Grid} grid */
  const movesOf = (grid) => Object.entries(MOVES).filter(([move]) => grid.diagonal || move !== "B");

  /** @param {number} length */
  const range = (length) => [...Array(length).keys()];

  /**
   * The paths to each point from the start (direction 1), or from each point to the corner (-1).
   * @param {Grid} grid
   * @param {1 | -1} direction
   */
  const table = (grid, direction) => {
    const [rows, columns] = [range(grid.rows), range(grid.columns)];
    const ways = rows.map(() => columns.map(() => 0n));
    if (direction < 0) for (const line of [rows, columns]) line.reverse();
    for (const row of rows) {
      for (const column of columns.filter((column) => grid.cross || row <= column)) {
        if (row === rows[0] && column === columns[0]) ways[row][column] = 1n;
        for (const [, [down, right]] of movesOf(grid)) {
          ways[row][column] += ways[row - direction * down]?.[column - direction * right] ?? 0n;
        }
      }
    }
    return ways;
  };

  /** @type {(grid: Grid, ahead: bigint[][], index: bigint) => string} */
  const nth = (grid, ahead, index) => {
    let [path, row, column, rest] = ["", 0, 0, index];
    while (row < grid.rows - 1 || column < grid.columns - 1) {
      for (const [move, [down, right]] of movesOf(grid)) {
        const ways = ahead[row + down]?.[column + right] ?? 0n;
        if (rest < ways) {
          [path, row, column] = [path + move, row + down, column + right];
          break;
        }
        rest -= ways;
      }
    }
    return path;
  };

  /** @param {string} path */
  const pointsOf = (path) => {
    const points = [[0, 0]];
    for (const [k, move] of [...path].entries()) {
      points.push([points[k][0] + MOVES[move][0], points[k][1] + MOVES[move][1]]);
    }
    return points;
  };

  /** @param {string} path */
  const ascii = (path) => {
    const pieces = pointsOf(path).map(([, column], k) => {
      const indent = `\n${" ".repeat(4 * column)}`;
      return { R: "---o", B: `${indent} '.${indent}   'o`, D: `${indent}|${indent}o` }[path[k]];
    });
    return `o${pieces.join("")}`;
  };

  /** @param {Grid} grid */
  const mesh = ({ rows, columns, cross, diagonal }) => {
    const [bottom, edge] = [rows - 1, columns - 1];
    let lines = "";
    for (const row of range(rows)) lines += `M${cross ? 0 : row} ${row}H${edge}`;
    for (const x of range(columns)) lines += `M${x} 0V${cross ? bottom : Math.min(x, bottom)}`;
    for (let k = cross ? 1 - bottom : 0; diagonal && k < edge; k++) {
      const [x, y] = [Math.max(k, 0), Math.max(-k, 0)];
      const length = Math.min(edge - x, bottom - y);
      lines += `M${x} ${y}l${length} ${length}`;
    }
    return lines;
  };

  /** @type {(grid: Grid, path: string, points: number[][]) => string} */
  const picture = (grid, path, points) => {
    const span = Math.max(grid.rows, grid.columns, 3) - 1;
    const large = points.length > 0;
    const moves = path.replaceAll("R", "h1").replaceAll("B", "l1 1").replaceAll("D", "v1");
    const faint = `class="mesh" stroke-width="${span / (large ? 200 : 90)}" opacity=".35"`;
    const dot = `r="${Math.min(span / 40, 0.2)}" fill="currentColor" stroke="none"`;
    const dashed = `class="fence" stroke-width="${span / 125}" stroke-dasharray="${span / 40}"`;
    const shapes = [
      `<path d="${mesh(grid)}" ${faint}/>`,
      large && !grid.cross ? `<path d="M0 0L${grid.rows - 1} ${grid.rows - 1}" ${dashed}/>` : "",
      `<path d="M0 0${moves || "h0"}"/>`,
      ...points.map(([row, column]) => `<circle cx="${column}" cy="${row}" ${dot}/>`),
    ];
    return canvas(
      [-span / 16, -span / 16, grid.columns - 1 + span / 8, grid.rows - 1 + span / 8],
      span / (large || span > 12 ? 50 : 25),
      shapes.join(""),
    );
  };

  /** @type {(counts: bigint[][], points: number[][]) => string} */
  const tableMarkup = (counts, points) => {
    const head = counts[0].map((_, column) => `<th scope="col">${column + 1}</th>`);
    const body = counts.map((line, row) => {
      const cells = line.map((ways, column) => {
        const on = points.some(([r, c]) => r === row && c === column);
        return `<td${on ? ' class="on"' : ways ? "" : ' class="off"'}>${Words.escaped(grouped(ways))}</td>`;
      });
      return `<tr><th scope="row">${row + 1}</th>${cells.join("")}</tr>`;
    });
    return `<table><caption>${Words.html("lattice_counts")}</caption>
      <thead><tr><td></td>${head.join("")}</tr></thead><tbody>${body.join("")}</tbody></table>`;
  };

  /** @param {Grid} grid */
  const rules = ({ rows, columns, cross, diagonal }) => {
    const moves = Words.html(diagonal ? "lattice_three_moves" : "lattice_two_moves");
    const rule = Words.html(cross ? "lattice_may_cross" : "lattice_may_not_cross", { moves });
    return `${Words.html("lattice_grid", { rows, columns })} ${rule}`;
  };

  for (const root of document.querySelectorAll(".lattice[data-limit]")) {
    if (!(root instanceof HTMLElement)) continue;
    new Stepper(root, "path", (form) => {
      const [rows, columns] = ["rows", "columns"].map((name) =>
        Number(
          form.whole(
            name,
            Words.say(name === "rows" ? "lattice_rows" : "lattice_columns"),
            1n,
            BigInt(form.field(name).max),
          ),
        ),
      );
      const [cross, diagonal] = ["cross", "diagonal"].map((name) => form.field(name).checked);
      const grid = { rows, columns, cross, diagonal };
      const [behind, ahead] = [table(grid, 1), table(grid, -1)];
      root.style.setProperty("--tile", `${rows + columns <= 10 ? 4.5 : 7}rem`);
      return {
        count: ahead[0][0],
        length: rows + columns,
        nth: (index) => nth(grid, ahead, index),
        about: { rules: rules(grid) },
        draw: (path) => ({
          moves: path || Words.html("lattice_no_moves"),
          picture: picture(grid, path, pointsOf(path)),
          ascii: ascii(path),
          table: tableMarkup(behind, pointsOf(path)),
        }),
        tile: (path) =>
          `${picture(grid, path, [])}<span>${path || Words.html("lattice_empty")}</span>`,
        contents: (paths) => {
          const [down, across] = [rows, columns].map((size) => range(size).map((i) => i + 1));
          return {
            fields: { ...grid, paths, table: { rows: down, columns: across, counts: behind } },
            lines: paths.map((path) => `${ascii(path)}\n`),
            rows: () => [["row", ...across], ...behind.map((counts, i) => [i + 1, ...counts])],
          };
        },
      };
    });
  }
}
