// Counts down to an end time from the server, by the server's clock: a phone's own may be wrong.
(() => {
  const LOW = 10 * 60;
  let ahead = Number(document.body.dataset.now) - Date.now();
  let warned;

  const pad = (number) => String(number).padStart(2, "0");
  const face = (seconds) => `${pad(Math.floor(seconds / 60))}:${pad(seconds % 60)}`;
  const longFace = (seconds) => (seconds < 3600 ? face(seconds) : `${Math.floor(seconds / 3600)}:${face(seconds % 3600)}`);
  // Writing the same text again would make a screen reader say it again.
  const write = (element, text) => element && element.textContent !== text && (element.textContent = text);

  function countDown(clock) {
    const part = (selector) => clock.querySelector(selector);
    const now = Number(clock.dataset.paused) || Date.now() + ahead;
    const left = Math.max(0, Math.ceil((clock.dataset.ends - now) / 1000));
    write(part(".mh-clock"), "hours" in clock.dataset ? longFace(left) : face(left));
    part(".mh-clock").classList.toggle("is-low", left <= (clock.dataset.low ?? LOW));
    if (part("progress")) part("progress").value = part("progress").max - left;
    if (part("[data-running]")) part("[data-running]").hidden = left === 0;
    if (part("[data-over]")) part("[data-over]").hidden = left > 0;
    if (clock.dataset.warn) warn(clock, left);
  }

  function warn(clock, left) {
    const passed = clock.dataset.warn.split(" ").map(Number).filter((minutes) => left <= minutes * 60);
    const minutes = left && Math.min(...passed);
    const warning = clock.querySelector("[data-warning]");
    write(warning, warning.getAttribute(`data-last-${minutes}`) ?? "");
    if (minutes < warned && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
    warned = minutes;
  }

  function tick() {
    document.querySelectorAll("[data-ends]").forEach(countDown);
    for (const note of document.querySelectorAll("[data-until]")) note.hidden = Date.now() + ahead > note.dataset.until;
    for (const wait of document.querySelectorAll("[data-since]")) {
      write(wait, face(Math.max(0, Math.floor((Date.now() + ahead - wait.dataset.since) / 1000))));
    }
  }

  document.addEventListener("live:heard", ({ detail }) => {
    // Small differences are the network's delay, and would only make the seconds stutter.
    if (detail && Math.abs(detail - Date.now() - ahead) > 1500) ahead = detail - Date.now();
  });
  document.addEventListener("live:shown", tick);
  setInterval(tick, 250);
  tick();
})();
