// Keeps a page current. It asks for its own address with the ETag it was drawn from, which costs the
// server a 304, and replaces only those [data-live] regions whose HTML has changed.
(() => {
  let etag = document.body.dataset.etag;
  if (!etag) return;

  const WHILE_BUSY = 400, GIVE_UP_AFTER = 10000;
  let every = Number(document.body.dataset.pace); // the server sets it by the size of the hall
  // A CSRF token is masked differently each time, and is no change.
  const print = (region) => region.innerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
  const printed = new Map([...document.querySelectorAll("[data-live]")].map((r) => [r.id, print(r)]));
  let timer, failures = 0, turn = 0, pressing = false;

  function isInUse(region) {
    const active = document.activeElement;
    return pressing || (region.contains(active) && active.matches("select, textarea, input[type=text]"));
  }

  function replace(region, fresh) {
    const open = [...region.querySelectorAll("details[id][open]")].map((details) => details.id);
    const focusable = () => [...region.querySelectorAll("a, button, summary")];
    const focused = focusable().indexOf(document.activeElement), label = document.activeElement.textContent;
    printed.set(region.id, print(fresh));
    region.replaceChildren(...fresh.childNodes);
    open.forEach((id) => document.getElementById(id)?.setAttribute("open", ""));
    if (focusable()[focused]?.textContent === label) focusable()[focused].focus({ preventScroll: true });
  }

  // A page whose [data-phase] marks have changed differs in more than its live parts, and is loaded afresh.
  const phase = (page) => [...page.querySelectorAll("[data-phase]")].map((mark) => mark.dataset.phase).join();

  function show(page) {
    if (phase(page) !== phase(document)) return location.reload();
    every = Number(page.body.dataset.pace) || every;
    const stale = [];
    for (const region of document.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(region.id);
      if (!fresh || print(fresh) === printed.get(region.id)) continue;
      if (isInUse(region)) stale.push(region);
      else replace(region, fresh);
    }
    if (!stale.length) etag = page.body.dataset.etag;
    document.dispatchEvent(new CustomEvent("live:shown", { detail: { stale } }));
  }

  async function ask(url, options) {
    const patience = new AbortController();
    const giveUp = setTimeout(() => patience.abort(), GIVE_UP_AFTER);
    try {
      const response = await fetch(url, { ...options, cache: "no-store", signal: patience.signal });
      const html = await response.text();
      document.dispatchEvent(new CustomEvent("live:heard", { detail: response.headers.get("X-Server-Time") }));
      return [response, new DOMParser().parseFromString(html, "text/html")];
    } finally {
      clearTimeout(giveUp);
    }
  }

  // The server may answer a routine poll from what it read a moment ago. Any other must have the latest.
  async function poll(kind) {
    if (document.hidden) return;
    const mine = ++turn;
    try {
      const [response, page] = await ask(location.href, { headers: { "X-Live": kind, "If-None-Match": etag } });
      if (mine !== turn) return;
      // Signed out, or the link was replaced: the page itself says which.
      if (response.redirected || [403, 404].includes(response.status)) return location.replace(location.pathname);
      if (response.status === 200) show(page);
      failures = response.status < 400 ? 0 : failures + 1;
    } catch {
      failures += 1;
    }
    document.querySelectorAll("[data-offline]").forEach((notice) => (notice.hidden = failures < 2));
    wait();
  }

  function wait() {
    const has = (marker) => document.querySelector(`[data-${marker}]`);
    const pace = has("busy") ? WHILE_BUSY : has("eager") ? 0.4 * every : every;
    clearTimeout(timer);
    // Jitter keeps a hall of phones from asking in step.
    const delay = Math.min(Math.max(15000, every), pace * 1.5 ** failures) * (0.75 + Math.random() / 2);
    timer = setTimeout(poll, delay, "routine");
  }

  // A [data-quick] form acts without leaving the page, so a long list keeps its place and its filter.
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!form.matches("[data-quick]")) return;
    event.preventDefault();
    turn += 1;
    try {
      const [response, page] = await ask(form.getAttribute("action"), { method: "POST", body: new FormData(form) });
      if (!response.ok || !page.body.dataset.etag) throw new Error(response.statusText);
      show(page);
      for (const id of ["messages", "alerts"]) {
        document.getElementById(id).replaceChildren(...page.getElementById(id).childNodes);
      }
      wait();
    } catch {
      form.submit();
    }
  });

  // Everyone is sent the same standings, so a player's own row is marked here.
  function markOwnRow() {
    const own = document.getElementById("outbox")?.dataset.entry;
    const row = document.querySelector(`[data-player="${own}"]`);
    if (row) Object.assign(row, { id: "own", className: "is-marked" });
  }
  document.addEventListener("live:shown", markOwnRow);
  markOwnRow();

  // A button that is replaced between press and release would swallow the tap.
  addEventListener("pointerdown", () => (pressing = true));
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => setTimeout(() => (pressing = false)));
  const pollNow = () => poll("now");
  document.addEventListener("visibilitychange", pollNow);
  document.addEventListener("live:doubted", () => (etag = '""'));
  document.addEventListener("outbox:answered", pollNow);
  addEventListener("online", pollNow);
  wait();
})();
