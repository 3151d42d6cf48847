// Laying out thousands of findings at once would stall the page, so the matches are shown a batch at a time.
const BATCH = 300;
const query = /** @type {HTMLInputElement} */ (document.getElementById("name"));
const shown = /** @type {HTMLElement} */ (document.getElementById("shown"));
const more = /** @type {HTMLElement} */ (document.getElementById("more"));
const boxes = Array.from(document.getElementsByTagName("input")).filter((input) => input.type === "checkbox");
const rows = Array.from(/** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("#findings > details")));
const texts = rows.map((row) => `${row.dataset.name} ${row.firstElementChild?.textContent}`.toLowerCase());
let limit = BATCH;

/** @param {number} most */
function show(most) {
  limit = most;
  const words = query.value.toLowerCase().split(" ");
  const classes = boxes.filter((box) => box.checked).map((box) => box.value);
  let matches = 0;
  rows.forEach((row, at) => {
    const fits = classes.includes(row.dataset.class ?? "") && words.every((word) => texts[at].includes(word));
    row.hidden = !fits || ++matches > limit;
  });
  shown.textContent = `${matches} of ${rows.length}`;
  more.hidden = matches <= limit;
}

document.addEventListener("input", () => show(BATCH));
more.addEventListener("click", () => show(limit * 2));
show(BATCH);

// The browser scrolls to a finding only if it is shown.
document.querySelector("#changes tbody")?.addEventListener("click", (event) => {
  const link = /** @type {HTMLElement} */ (event.target).closest("a");
  const finding = document.getElementById(link?.hash.slice(1) ?? "");
  finding?.removeAttribute("hidden");
  finding?.setAttribute("open", "");
});

const collator = new Intl.Collator("en", { numeric: true });
const headings = Array.from(document.querySelectorAll("#changes th"));
headings.forEach((heading, column) => {
  heading.addEventListener("click", () => {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    const body = /** @type {HTMLTableSectionElement} */ (document.querySelector("#changes tbody"));
    const cells = Array.from(body.rows, (row) => row.cells[column]);
    const isNumber = cells[0].classList.contains("number");
    const keyed = cells.map((cell) => ({ row: /** @type {HTMLElement} */ (cell.parentElement), text: cell.textContent ?? "" }));
    keyed.sort((a, b) => sign * (isNumber ? Number(a.text) - Number(b.text) : collator.compare(a.text, b.text)));
    body.append(...keyed.map(({ row }) => row));
  });
});
