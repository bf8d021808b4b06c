// Turns the projector's pages. An arrow key or the space bar turns one at once.
(() => {
  const EVERY = 10000;
  const button = document.querySelector("[data-full-screen]");
  let place = 0, timer;

  function show() {
    const slides = [...document.querySelectorAll("[data-slide]")];
    place = (place + slides.length) % slides.length;
    slides.forEach((slide, number) => (slide.hidden = number !== place));
  }

  function turn(by) {
    place += by;
    show();
    clearTimeout(timer);
    timer = setTimeout(() => {
      button.classList.add("is-idle");
      turn(1);
    }, EVERY);
  }

  button.addEventListener("click", () => document.documentElement.requestFullscreen().then(() => button.blur()));
  document.addEventListener("keydown", ({ key }) => {
    const by = { ArrowRight: 1, " ": 1, ArrowLeft: -1 }[key];
    if (by) turn(by);
  });
  document.addEventListener("live:shown", show);
  turn(0);
})();
