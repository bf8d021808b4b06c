// Counts down to an end time from the server, by the server's clock: a phone's own may be wrong.
(() => {
  const LOW = 10 * 60;
  let ahead = Number(document.body.dataset.now) - Date.now();

  const pad = (number) => String(number).padStart(2, "0");

  function tick() {
    for (const clock of document.querySelectorAll("[data-ends]")) {
      const now = Number(clock.dataset.paused) || Date.now() + ahead;
      const left = Math.max(0, Math.ceil((clock.dataset.ends - now) / 1000));
      const face = clock.querySelector(".mh-clock"), bar = clock.querySelector("progress");
      face.textContent = `${pad(Math.floor(left / 60))}:${pad(left % 60)}`;
      face.classList.toggle("is-low", left <= LOW);
      bar.value = bar.max - left;
      clock.querySelector("[data-running]").hidden = left === 0;
      clock.querySelector("[data-over]").hidden = left > 0;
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
