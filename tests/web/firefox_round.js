// Plays one round in Firefox, and prints what the page then shows. Arguments: Firefox's path, the page's address.

import puppeteer from "puppeteer-core";

const [executablePath, address] = process.argv.slice(2);
const { hostname, port } = new URL(address);
// Whatever Firefox would ask of its makers goes to the test's own server, which turns it away.
const extraPrefsFirefox = {
  "network.dns.disabled": true,
  "network.proxy.type": 1,
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
  "network.proxy.http": hostname,
  "network.proxy.http_port": Number(port),
  "network.proxy.ssl": hostname,
  "network.proxy.ssl_port": Number(port),
};

const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath,
  extraPrefsFirefox,
  timeout: 120_000,
});
try {
  const page = await browser.newPage();
  const faults = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(String(error)));

  const asked = (words) =>
    page.waitForFunction((text) => document.querySelector(".message")?.textContent.includes(text), {}, words);

  await page.goto(address);
  await asked("Player 1 has 500");
  await page.keyboard.type("25");
  await page.keyboard.press("Enter");
  await asked("16 against 6");
  await page.keyboard.press("p");
  await asked("hand 1 of 2");
  await page.click("button[aria-keyshortcuts=d]");
  await asked("hand 2 of 2");
  await page.keyboard.press("s");
  await asked("Bet 1 to");

  const shown = await page.$$eval(".result, .plate b", (nodes) => nodes.map((node) => node.textContent));
  const fits = await page.$eval(".controls", (node) => node.getBoundingClientRect().bottom <= innerHeight);
  console.log(JSON.stringify({ shown, fits, faults }));
} finally {
  await browser.close();
}
