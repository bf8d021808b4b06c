// Plain HTTP has no service worker, but it has the browser's cache. A copy of the sheet is kept there, so
// that it can be opened and sent to the outbox when the wifi is down just as the game ends.
(() => {
  const FRESH_FOR = 3000, PING_PATIENCE = 2000;
  // In a large hall the copies would compete with the pairings, so they are spread over a longer time.
  const TIMES_THE_SPREAD = 12;
  const address = () => document.querySelector("[data-sheet]")?.dataset.sheet;
  let heardAt = Date.now(), kept, wanted, dueAt;

  function plan(within = 0) {
    if (address() === wanted) return;
    const delay = Math.random() * within * TIMES_THE_SPREAD;
    [wanted, dueAt] = [address(), Date.now() + delay];
    setTimeout(keep, delay + 1);
  }

  async function keep() {
    const url = wanted;
    if (!url || url === kept || Date.now() < dueAt) return;
    dueAt = Date.now() + PING_PATIENCE;
    try {
      const response = await fetch(`${url}?copy`, { cache: "reload", headers: { "X-Live": "1" } });
      if (!response.ok || response.redirected) return;
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      await Promise.all([...page.scripts].map(async (script) => (await fetch(script.getAttribute("src"))).text()));
      kept = url;
    } catch {
      // It is tried again when the server is next heard from.
    }
  }

  // A stream can be dead for some seconds before anyone knows, so the server is asked.
  async function isReachable() {
    const controller = new AbortController();
    setTimeout(() => controller.abort(), PING_PATIENCE);
    const answer = await fetch("/ping", { cache: "no-store", signal: controller.signal }).catch(() => null);
    return Boolean(answer?.headers.has("X-Server-Time"));
  }

  document.addEventListener("live:heard", () => {
    heardAt = Date.now();
    keep();
  });
  document.addEventListener("live:shown", ({ detail }) => plan(detail.within));
  document.addEventListener("click", async (event) => {
    const pressed = event.target.closest("a[href], [name=from_card]");
    const path = pressed && (pressed.pathname ?? address());
    if (!path || (navigator.onLine && Date.now() - heardAt < FRESH_FOR)) return;
    if (path === kept) {
      event.preventDefault();
      if (!(await isReachable())) return location.assign(`${kept}?copy`);
      heardAt = Date.now();
      if (pressed.isConnected && navigator.onLine) pressed.click();
      else location.assign(path);
    } else if (!navigator.onLine) {
      // The browser's error page would end the outbox's retries.
      event.preventDefault();
      steady.change(() => document.querySelectorAll("[data-offline]").forEach((notice) => (notice.hidden = false)));
    }
  });
  plan();
})();
