// Makes the headings of each table[data-sortable] sort it. Cells with no value go last, either way.
const collator = new Intl.Collator("en", { numeric: true });

function sortValue(cell) {
  const text = cell.dataset.v ?? cell.textContent.trim();
  if (text === "–") return null;
  return cell.tagName === "TD" && text !== "" && !isNaN(text) ? Number(text) : text;
}

function sortBy(table, heading) {
  const now = heading.getAttribute("aria-sort");
  const order = now ? (now === "ascending" ? "descending" : "ascending") : (heading.dataset.first ?? "ascending");
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order);
  const body = table.tBodies[0];
  const rows = [...body.rows].map((row) => [sortValue(row.cells[heading.cellIndex]), row]);
  rows.sort(([a], [b]) => {
    if (a === null || b === null) return (a === null) - (b === null);
    const difference = typeof a === "number" && typeof b === "number" ? a - b : collator.compare(a, b);
    return order === "ascending" ? difference : -difference;
  });
  for (const [, row] of rows) body.append(row);
}

for (const heading of document.querySelectorAll("table[data-sortable] thead th")) {
  const button = document.createElement("button");
  button.type = "button";
  button.append(...heading.childNodes);
  button.addEventListener("click", () => sortBy(heading.closest("table"), heading));
  heading.append(button);
}
