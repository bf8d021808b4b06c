// Shows a player's table and opponent as soon as the stream brings them, on whichever page they have open.
// In a large hall their full page can take some seconds more.
(() => {
  const notice = document.getElementById("new-game");
  if (!notice) return;

  const KEY = `seen:${notice.pathname}`;
  let told;

  // The game that their Now page shows, or last showed.
  function seen() {
    const shown = document.querySelector("[data-game]")?.dataset.game;
    try {
      if (shown) localStorage.setItem(KEY, shown);
      return location.pathname === notice.pathname ? shown : localStorage.getItem(KEY);
    } catch {
      return shown;
    }
  }

  function show() {
    const known = seen();
    const isNew = Boolean(told) && `${told.game} ${told.table}` !== known && !location.pathname.includes(told.game);
    if (isNew) {
      notice.querySelector("[data-table]").textContent = told.table;
      notice.querySelector("[data-table]").classList.toggle("is-long", told.table > 99);
      notice.querySelector("[data-opponent]").textContent = told.opponent;
    }
    if (notice.hidden !== isNew) return;
    steady.change(() => {
      notice.hidden = !isNew;
      if (isNew) notice.scrollIntoView({ block: "nearest", behavior: "instant" });
    });
    if (isNew) document.dispatchEvent(new CustomEvent("live:table", { detail: told }));
  }

  document.addEventListener("stream:game", ({ detail }) => {
    told = detail;
    show();
  });
  document.addEventListener("live:shown", ({ detail }) => {
    if (detail.isCurrent && location.pathname === notice.pathname) told = null; // the page is at least as new
    show();
  });
  show();
})();
