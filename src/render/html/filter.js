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
