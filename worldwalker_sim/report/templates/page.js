// A click on a heading sorts by that column; a second reverses it; a third restores the first order.
const words = new Intl.Collator(undefined, { numeric: true });

for (const table of document.querySelectorAll("table")) {
  const headings = [...table.tHead.rows[0].cells];
  const rows = [...table.tBodies[0].rows];
  headings.forEach((heading, column) => heading.addEventListener("click", () => {
    const figures = heading.classList.contains("figure");
    const orders = figures ? ["descending", "ascending"] : ["ascending", "descending"];
    const order = orders[orders.indexOf(heading.getAttribute("aria-sort")) + 1];
    for (const other of headings) other.removeAttribute("aria-sort");
    if (!order) return table.tBodies[0].append(...rows);
    heading.setAttribute("aria-sort", order);
    const sign = order === "ascending" ? 1 : -1;
    table.tBodies[0].append(...[...rows].sort((first, second) => {
      const [a, b] = [first.cells[column], second.cells[column]];
      if (!figures) return sign * words.compare(a.textContent, b.textContent);
      const blanks = (a.dataset.value === "") - (b.dataset.value === "");
      return blanks || sign * (a.dataset.value - b.dataset.value);
    }));
  }));
}

addEventListener("beforeprint", () => {
  for (const folded of document.querySelectorAll("details")) folded.open = true;
});
