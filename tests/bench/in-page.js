// Runs in the page: doing what a user does, and timing it until the result is in the document.

const PATIENCE = 30_000;

const $ = (selector) => document.querySelector(selector);
const frame = () => new Promise(requestAnimationFrame);
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** Milliseconds from `act` until `isDone` holds. */
function timed(act, isDone) {
  const start = performance.now();
  return new Promise((done, fail) => {
    setTimeout(() => fail(new Error(`This never held: ${isDone}`)), PATIENCE);
    const observer = new MutationObserver(() => {
      if (!isDone()) return;
      observer.disconnect();
      done(performance.now() - start);
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
    act();
  });
}

const button = (name) => [...document.querySelectorAll("button")].find((element) => element.textContent === name);
const show = (view, selector) => timed(() => button(view).click(), () => $(selector));
const goTo = (fragment) => (location.hash = location.hash.replace(/(sha256=\w+).*/, `$1&${fragment}`));

async function search(text, isDone) {
  const box = $(".search-box input");
  box.value = text;
  box.dispatchEvent(new InputEvent("input", { bubbles: true }));
  await pause(30);
  return timed(() => box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true })), isDone);
}

/** Each of `count` times that `step` takes, given a number that is spread evenly from 0 to 1. */
async function spread(count, step) {
  const times = [];
  for (let turn = 1; turn <= count; turn++) {
    times.push(await step((turn * 0.618) % 1));
    await pause(50);
  }
  return times;
}

/** Turns the wheel once a frame, for two seconds. */
async function scroll(selector, pixels) {
  const tasks = [];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries().map((entry) => entry.duration)));
  observer.observe({ type: "longtask" });
  const start = await frame();
  let frames = 0;
  let now = start;
  for (; now - start < 2000; frames++, now = await frame()) {
    $(`${selector} .scroller`).dispatchEvent(new WheelEvent("wheel", { deltaY: pixels, cancelable: true }));
  }
  observer.disconnect();
  return `${((1000 * frames) / (now - start)).toFixed(0)} frames a second, ${tasks.length} tasks over 50 ms`;
}

const opened = (isDone) => new Promise((done) => addEventListener("change", () => done(timed(() => {}, isDone)), { capture: true }));

window.bench = { $, button, goTo, opened, pause, scroll, search, show, spread, timed };
