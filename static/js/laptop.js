// The laptop's own pages: waiting for a phone, for a restore or for the server to stop.
(() => {
  const find = (selector) => document.querySelector(selector);

  // Calls `heard` every second with the address's JSON, or with null if it gave none, until it returns true.
  async function watch(url, heard) {
    const answer = await fetch(url, { cache: "no-store", signal: AbortSignal.timeout(5000) })
      .then((response) => response.json())
      .catch(() => null);
    if (!heard(answer)) setTimeout(watch, 1000, url, heard);
  }

  function show(state) {
    document.querySelectorAll("[data-state]").forEach((part) => (part.hidden = part.dataset.state !== state));
  }

  const test = find("[data-phone-test]")?.dataset;
  if (test) {
    watch(test.phoneTest, (answer) => {
      find("[data-offline]").hidden = Boolean(answer);
      if (answer && answer.url !== test.url) return location.reload() ?? true; // it has joined another network
      if (answer?.is_reached) show("reached");
    });
  }

  const wait = find("[data-run]")?.dataset;
  if (wait) {
    watch(wait.watches, (answer) => {
      if (answer && answer.run !== wait.run) return location.replace(wait.then) ?? true;
      if (!answer) show("down");
    });
    setTimeout(() => find("[data-late]")?.removeAttribute("hidden"), 90_000);
  }

  const upload = find("[data-most-bytes]");
  upload?.addEventListener("change", () => {
    const isTooLarge = upload.files[0]?.size > upload.dataset.mostBytes;
    upload.setCustomValidity(isTooLarge ? upload.dataset.tooLarge : "");
    upload.reportValidity();
  });

  // These pages belong to no event, so only the browser knows the time zone.
  document.querySelectorAll("time[datetime]").forEach((time) => {
    const style = { dateStyle: "medium", timeStyle: "short" };
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
  });
})();
