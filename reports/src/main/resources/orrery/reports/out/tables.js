"use strict";

(() => {
  const FOLD_FROM = 100; // A table with more rows starts folded
  const FOLDED_ROWS = 40;
  const plural = (count, noun) => `${count} more ${noun}${count === 1 ? "" : "s"}`;

  /** A click on a heading sorts: numbers by their unrounded value, text naturally, empty cells last. */
  function makeSortable(table, headings, afterwards) {
    const collator = new Intl.Collator("en", { numeric: true });
    const tier = (cell) => (cell.dataset.value ? 0 : cell.textContent ? 1 : 2);
    headings.forEach((heading, column) => {
      heading.addEventListener("click", () => {
        const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
        headings.forEach((other) => other.removeAttribute("aria-sort"));
        heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
        const compare = (a, b) =>
          tier(a) - tier(b) ||
          direction * (tier(a) === 0 ? a.dataset.value - b.dataset.value : collator.compare(a.textContent, b.textContent));
        const body = table.tBodies[0];
        body.append(...[...body.rows].sort((a, b) => compare(a.cells[column], b.cells[column])));
        afterwards();
      });
      // A table takes one Tab, and the arrow keys reach its other headings.
      heading.firstChild.tabIndex = column === 0 ? 0 : -1;
      heading.addEventListener("keydown", (event) => {
        const next = headings[column + { ArrowLeft: -1, ArrowRight: 1 }[event.key]];
        if (next) {
          event.preventDefault();
          next.firstChild.focus();
        }
      });
    });
  }

  /** A long table shows its first rows and its marked ones, above a button that counts the rest. Returns a way to redo that. */
  function makeFoldable(table, button) {
    let folded = table.tBodies[0].rows.length > FOLD_FROM;
    const update = () => {
      const rows = [...table.tBodies[0].rows];
      rows.forEach((row, index) => row.classList.toggle("folded", folded && index >= FOLDED_ROWS && !row.matches(".best, .failed")));
      const count = table.querySelectorAll(".folded").length;
      button.hidden = count === 0;
      button.textContent = `Show ${plural(count, "row")}`;
    };
    button.addEventListener("click", () => {
      folded = false;
      update();
    });
    update();
    return update;
  }

  /** How many of the first columns it takes to tell the rows apart in words. Numbers after the first are results. */
  function namingColumns(table, headings) {
    const rows = [...table.tBodies[0].rows];
    const isText = (column) => headings[column]?.matches(":not(.number)");
    const names = (count) => new Set(rows.map((row) => JSON.stringify([...row.cells].slice(0, count).map((cell) => cell.textContent))));
    let count = 1;
    while (isText(count) && (!isText(count - 1) || names(count).size < rows.length)) {
      count++;
    }
    return count;
  }

  /**
   * Where a table is wider than its box, the columns that name a row stay put, and a line counts the columns out of sight.
   * A column that is partly covered is blanked, since half a number reads as another number.
   */
  function makeScrollable(table, headings, sign) {
    const box = table.parentElement;
    const cellsOf = (column) => [headings[column], ...table.querySelectorAll(`td:nth-child(${column + 1})`)];
    const setClass = (column, name, on) => {
      if (headings[column].classList.contains(name) !== on) {
        cellsOf(column).forEach((cell) => cell.classList.toggle(name, on));
      }
    };
    let pinnedWidth = 0;
    const naming = namingColumns(table, headings);
    headings.forEach((_, column) => setClass(column, "part-of-name", naming > 1 && column < naming));

    function look() {
      const left = box.getBoundingClientRect().left;
      const beyond = [0, 0];
      headings.forEach((heading, column) => {
        const place = heading.getBoundingClientRect();
        // A cell's padding may be covered without harm.
        const slack = parseFloat(getComputedStyle(heading).paddingLeft);
        const before = !heading.matches(".pinned") && place.left + slack < left + pinnedWidth;
        const after = place.right - slack > left + box.clientWidth;
        // One that can never be seen whole is better seen in part.
        setClass(column, "cut", (before || after) && place.width - 2 * slack <= box.clientWidth - pinnedWidth);
        beyond[0] += before;
        beyond[1] += after;
      });
      sign.textContent = [beyond[0] && `\u2190 ${plural(beyond[0], "column")}`, beyond[1] && `${plural(beyond[1], "column")} \u2192`]
        .filter(Boolean)
        .join("\u2003");
    }

    function pin() {
      const overflows = box.scrollWidth > box.clientWidth + 1;
      const widths = headings.map((heading) => heading.getBoundingClientRect().width);
      // Whatever is pinned must leave room for each of the columns after it.
      const room = (column) => box.clientWidth - Math.max(0, ...widths.slice(column + 1));
      let pinning = overflows;
      pinnedWidth = 0;
      headings.forEach((heading, column) => {
        pinning &&= column === 0 || (column < naming && pinnedWidth + widths[column] <= room(column));
        setClass(column, "pinned", pinning);
        if (pinning) {
          cellsOf(column).forEach((cell) => (cell.style.left = `${pinnedWidth}px`));
          pinnedWidth += widths[column];
        }
      });
      box.tabIndex = overflows ? 0 : -1;
      sign.hidden = !overflows;
      look();
    }

    box.addEventListener("scroll", look);
    const observer = new ResizeObserver(() => requestAnimationFrame(pin));
    [box, table].forEach((element) => observer.observe(element));
    pin();
  }

  for (const section of document.querySelectorAll(".tables > section")) {
    const table = section.querySelector("table");
    const headings = [...table.querySelectorAll("th[scope=col]")];
    makeSortable(table, headings, makeFoldable(table, section.querySelector(".unfold")));
    makeScrollable(table, headings, section.querySelector(".beyond"));
  }
})();
