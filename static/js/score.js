// The score card. A tap shows at once and goes through the outbox; the server does the adding up.
(() => {
  const form = document.getElementById("card");
  if (!form) return;

  const DOUBLE_TAP = 700;
  const url = form.getAttribute("action");
  const unsent = () => outbox.waiting().filter((letter) => letter.url === url);
  const mark = (place, value, ...more) =>
    outbox.put({ kind: "score", url, fields: [["place", place], ["value", value], ...more] });

  // The card as the server has it, with the taps that it has yet to hear of.
  function redraw() {
    form.reset();
    for (const { place, value } of unsent().map((letter) => Object.fromEntries(letter.fields))) {
      const control = place && form.elements.namedItem(place);
      if (control?.type === "checkbox") control.checked = value > 0;
      else if (control) control.value = value;
    }
  }

  function holdButtons() {
    document.querySelectorAll("[data-needs-server]").forEach((button) => (button.disabled = unsent().length > 0));
  }

  form.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-step]");
    if (!button) return;
    const output = button.parentElement.querySelector("output");
    const value = Number(output.value) + Number(button.dataset.step);
    if (value < 0 || value > output.dataset.max) return;
    const was = output.value;
    output.value = value;
    mark(output.name, value, ["was", was]);
  });

  form.addEventListener("change", ({ target }) => {
    if (!target.matches("[data-reveal]")) mark(target.name, Number(target.type === "checkbox" ? target.checked : target.value));
    else if (target.value) mark(target.value, 1);
    if (target.matches("select")) target.blur(); // a list that has the focus keeps the card from updating
  });

  // After an undo the button means the mark before it, which the second half of a double tap must not take.
  let undoneAt = 0;
  document.addEventListener("click", (event) => {
    if (!event.target.closest("[value=undo]")) return;
    if (Date.now() - undoneAt < DOUBLE_TAP) event.preventDefault();
    else undoneAt = Date.now();
  });

  document.addEventListener("live:shown", ({ detail }) => {
    if (!detail.stale.includes(form)) redraw();
    holdButtons();
  });
  // A refused tap changes nothing on the server, whose card must be fetched all the same to wipe it out.
  document.addEventListener("outbox:refused", () => document.dispatchEvent(new Event("live:doubted")));
  document.addEventListener("outbox:changed", holdButtons);
  redraw();
  holdButtons();
})();
