// The HTML report in Chromium. `.ci/integrations browser` runs it in a directory that holds the builds a and b.
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

/** @type {import("playwright-core").Browser} */
let browser;
before(async () => {
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic"] });
});
after(() => browser.close());

/**
 * Opens the page that dwarfdiff writes for these arguments, and records whatever else it fetches or throws.
 * @param {string} name
 * @param {string[]} inputs
 * @param {"light" | "dark"} colorScheme
 */
async function open(name, inputs, colorScheme = "light") {
  const run = spawnSync("dwarfdiff", [...inputs, "--quiet", "--report", `html=${name}.html`]);
  assert.equal(run.status, 1, String(run.stderr));
  const page = await browser.newPage({ colorScheme, viewport: { width: 1200, height: 900 } });
  const url = pathToFileURL(`${name}.html`).href;
  /** @type {string[]} */
  const incidents = [];
  page.on("request", (request) => request.url() === url || incidents.push(request.url()));
  page.on("pageerror", (error) => incidents.push(error.message));
  page.on("console", (message) => incidents.push(message.text()));
  await page.goto(url);
  const shoot = (fullPage = true) => page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage });
  return { page, incidents, shoot, rows: page.locator("#findings > details:not([hidden])") };
}

for (const scheme of /** @type {const} */ (["light", "dark"])) {
  test(`the verdict, causes, diffs and layouts show in ${scheme}`, async () => {
    const { page, incidents, shoot, rows } = await open(scheme, ["a", "b"], scheme);
    await shoot();
    assert.equal(await page.innerText("h1"), "the check fails");
    assert.match(await page.innerText("#changes tbody tr"), /scale/);
    assert.match((await page.locator(".cause").allInnerTexts()).join(), /ar D/);
    const [left, right] = await Promise.all(["del", "ins"].map((side) => rows.locator(side).first().boundingBox()));
    assert.ok(left && right && left.y === right.y && left.x + left.width <= right.x);
    assert.ok((await page.locator("svg path").count()) > 10);
    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.equal(background === "rgb(255, 255, 255)", scheme === "light");
    await page.setViewportSize({ width: 380, height: 700 });
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    assert.deepEqual(incidents, []);
  });
}

test("10,000 findings can be filtered by class and name", async () => {
  for (const side of ["many-a", "many-b"]) {
    fs.mkdirSync(side);
    for (let at = 0; at < 10000; at++) {
      fs.writeFileSync(`${side}/file-${at}.x`, `${at % 100 ? "" : "\0"}first\n${side} ${at}\nlast\n`);
    }
  }
  const { page, incidents, shoot, rows } = await open("many", ["many-a", "many-b"]);
  assert.equal(await page.innerText("#shown"), "10000 of 10000");
  assert.equal(await rows.count(), 300);
  await page.click("#more");
  assert.equal(await rows.count(), 600);
  await page.uncheck("input[value=semantic]");
  assert.equal(await rows.count(), 100);
  await page.check("input[value=semantic]");
  await page.fill("#name", "FILE-9876.");
  await rows.locator("summary").click();
  assert.equal(await rows.locator("ins").innerText(), "many-b 9876\n");
  await page.fill("#name", "file-987");
  await shoot(false);
  assert.deepEqual(incidents, []);
});

test("markup in the inputs stays text", async () => {
  const markup = `"><img src=x onerror=console.log(1)>`;
  for (const side of ["odd-a", "odd-b"]) {
    fs.mkdirSync(side);
    fs.writeFileSync(`${side}/${markup}`, `</ins></script><script>console.log("${side}")</script>\n`);
  }
  const { page, incidents, rows } = await open("odd", ["odd-a", "odd-b"]);
  assert.ok((await rows.innerText()).includes(markup));
  assert.equal(await page.locator("img, script").count(), 1);
  assert.deepEqual(incidents, []);
});
