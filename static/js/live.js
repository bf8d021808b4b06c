// Keeps a page current. When the stream (stream.js) brings a newer version, it fetches its own address again,
// and replaces only those [data-live] regions whose HTML has changed.
(() => {
  let etag = document.body.dataset.etag;
  if (!etag) return;

  const WHILE_BUSY = 400, WHILE_IN_USE = 1500, WHILE_BEHIND = 2000, AFTER_LOSS = 500;
  const GIVE_UP_AFTER = 10000, LONGEST_PRESS = 1500;
  // A page of the whole event can be costly, and changes with every result. So after a refresh it rests for
  // several times as long as that took.
  const RESTS = document.body.dataset.stream.endsWith("/entry/") ? 0 : 8, LONGEST_REST = 10000;
  const CROWD_PAUSE = 5; // as in musterhall/server/listeners.py
  const CROWD_REST = 3 * CROWD_PAUSE; // a large crowd lets some news pass while the server is slow
  let shown = Number(document.body.dataset.version), told = shown, within = 0; // versions, and the server's spread
  // A region's HTML, for comparing. The CSRF token is left out, since it differs on each render.
  const htmlOf = (region) => region.innerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
  const shownHtml = new Map([...document.querySelectorAll("[data-live]")].map((r) => [r.id, htmlOf(r)]));
  let isListening = true, isWhole = true; // a page is not whole while a part of it is known to be out of date
  let timer, dueAt = Infinity, restsUntil = 0, isAsking = false, failures = 0, retries = 0, turn = 0, pressedAt = -Infinity;

  function isInUse(region) {
    const active = document.activeElement;
    const isPressing = performance.now() - pressedAt < LONGEST_PRESS;
    return isPressing || (region.contains(active) && active.matches("select, textarea, input[type=text]"));
  }

  // A page whose [data-phase] marks have changed differs in more than its live parts, and is loaded afresh.
  const phase = (page) => [...page.querySelectorAll("[data-phase]")].map((mark) => mark.dataset.phase).join();
  // A page with a [data-stays] form stays open when the browser loses its player, since the form can still be
  // sent once they are back.
  const mustStay = () => document.querySelector("[data-stays]");

  function reloadFromTop() {
    scrollTo({ top: 0, behavior: "instant" }); // what is new is at the top
    location.reload();
  }

  function show(page) {
    if (phase(page) !== phase(document)) return mustStay() || reloadFromTop();
    const stale = [];
    for (const region of document.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(region.id);
      if (!fresh || htmlOf(fresh) === shownHtml.get(region.id)) continue;
      if (isInUse(region)) {
        stale.push(region);
      } else {
        shownHtml.set(region.id, htmlOf(fresh));
        steady.replace(region, fresh);
      }
    }
    isWhole = !stale.length;
    if (isWhole) etag = page.body.dataset.etag;
    else refreshIn(WHILE_IN_USE);
    shown = Number(page.body.dataset.version);
    document.dispatchEvent(new CustomEvent("live:shown", { detail: { stale, within, isCurrent: shown >= told } }));
  }

  function sayIfOffline() {
    const isOnline = failures < 2;
    const wrong = [...document.querySelectorAll("[data-offline]")].filter((notice) => notice.hidden !== isOnline);
    if (wrong.length) steady.change(() => wrong.forEach((notice) => (notice.hidden = isOnline)));
  }

  async function ask(url, options) {
    const controller = new AbortController();
    const giveUp = setTimeout(() => controller.abort(), GIVE_UP_AFTER);
    try {
      const response = await fetch(url, { ...options, cache: "no-store", signal: controller.signal });
      const html = await response.text();
      document.dispatchEvent(new CustomEvent("live:heard", { detail: response.headers.get("X-Server-Time") }));
      return [response, new DOMParser().parseFromString(html, "text/html")];
    } finally {
      clearTimeout(giveUp);
    }
  }

  // The server makes a refresh wait its turn, unless a person is waiting to see what their tap did.
  async function refresh(cause) {
    clearTimeout(timer);
    dueAt = Infinity;
    if (document.hidden) return;
    const mine = ++turn, began = performance.now(), wanted = told;
    isAsking = true;
    const why = cause?.type === "outbox:answered" ? "after-a-tap" : "1";
    try {
      const [response, page] = await ask(location.href, { headers: { "X-Live": why, "If-None-Match": etag } });
      if (mine !== turn) return;
      // Signed out, the link was replaced, or the game is gone: the page itself says which.
      const isShutOut = response.status === 403;
      if (response.redirected || response.status === 404 || (isShutOut && !mustStay())) return location.replace(location.pathname);
      if (response.status === 200) steady.change(() => show(page));
      else if (response.headers.has("X-Version")) shown = Number(response.headers.get("X-Version"));
      else if (isShutOut) shown = told;
      failures = response.status < 400 || isShutOut ? 0 : failures + 1;
    } catch {
      if (mine !== turn) return;
      failures += 1;
    }
    isAsking = false;
    const longestRest = Math.max(LONGEST_REST, CROWD_REST * within);
    restsUntil = performance.now() + (failures ? 0 : Math.min(longestRest, RESTS * (performance.now() - began)));
    sayIfOffline();
    // The stream's next try will tell whether the server is back. A hall that asked as well would swamp it.
    if (failures && !isListening) return;
    // A large event's public pages come from a cache, which may not have the wanted version yet.
    retries = failures || shown < wanted ? retries + 1 : 0;
    const afterNextNews = failures ? 0 : (CROWD_PAUSE + 1 + Math.random()) * within;
    if (retries) refreshIn(Math.max(jitter(WHILE_BEHIND * Math.min(5, retries)), afterNextNews));
    else if (shown < told) refreshIn(within * Math.random());
    followJob();
  }

  const jitter = (delay) => delay * (0.5 + Math.random());

  // Makes sure of a refresh by then. One that is due sooner stands.
  function refreshIn(delay) {
    const at = Math.max(performance.now() + delay, restsUntil);
    if (at >= dueAt) return;
    clearTimeout(timer);
    dueAt = at;
    timer = setTimeout(() => (isAsking ? (dueAt = Infinity) : refresh()), at - performance.now());
  }

  // A job's progress raises no version, so a page that shows one, in a [data-busy] element, asks for it.
  function followJob() {
    const busy = document.querySelector("[data-busy]");
    if (busy && !failures) refreshIn(Number(busy.dataset.busy) || WHILE_BUSY);
  }

  document.addEventListener("stream:version", ({ detail }) => {
    told = detail.version;
    within = detail.within ?? 0;
    const wasLost = !isListening;
    isListening = true;
    // A first version that is lower comes from a database that has been restored.
    if (told > shown || (detail.isFirst && told !== shown) || (wasLost && !isWhole)) {
      refreshIn(within * Math.random());
    } else if (wasLost) {
      // Nothing was missed, so a refresh that is still out no longer matters, and is not tried again.
      turn += 1;
      [isAsking, failures, retries] = [false, 0, 0];
      sayIfOffline();
      followJob();
    }
  });
  document.addEventListener("stream:lost", () => {
    isListening = false;
    refreshIn(jitter(AFTER_LOSS));
  });

  // A [data-quick] form acts without leaving the page, so a long list keeps its place and its filter.
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!form.matches("[data-quick]")) return;
    event.preventDefault();
    turn += 1;
    isAsking = false;
    try {
      const [response, page] = await ask(form.getAttribute("action"), { method: "POST", body: new FormData(form) });
      if (!response.ok || !page.body.dataset.etag) throw new Error(response.statusText);
      steady.change(() => {
        show(page);
        for (const id of ["messages", "alerts"]) {
          document.getElementById(id).replaceChildren(...page.getElementById(id).childNodes);
        }
      });
      failures = 0;
      sayIfOffline();
      if (shown < told) refreshIn(0);
      followJob();
    } catch {
      form.submit();
    }
  });

  // Everyone is sent the same standings, so a player's own row is marked here.
  function markOwnRow() {
    const own = document.getElementById("outbox")?.dataset.row;
    const row = document.querySelector(`[data-player~="${own}"]`);
    if (row) Object.assign(row, { id: "own", className: "is-marked" });
  }
  document.addEventListener("live:shown", markOwnRow);
  markOwnRow();

  // A button that is replaced between press and release would swallow the tap. A press also ends by itself,
  // since no release is heard once a context menu or a list has opened.
  addEventListener("pointerdown", () => (pressedAt = performance.now()));
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => setTimeout(() => (pressedAt = -Infinity)));
  // After a reload other buttons may be where the old ones were, so taps are ignored for a moment.
  if (performance.getEntriesByType("navigation")[0]?.type === "reload") steady.hold(document.body);
  document.addEventListener("live:doubted", () => ([etag, isWhole] = ['""', false]));
  for (const name of ["visibilitychange", "outbox:answered"]) document.addEventListener(name, refresh);
  addEventListener("online", refresh);
  // A refresh can reload the page, which would cancel the link that has just been followed.
  addEventListener("beforeunload", () => {
    turn += 1;
    [isAsking, dueAt, restsUntil] = [false, Infinity, performance.now() + GIVE_UP_AFTER / 2];
    refreshIn(0); // the page stays if that was a download
  });
  followJob();
})();
