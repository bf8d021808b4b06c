// The result sheet's steppers and running totals. The server works the outcome out again for itself.
(() => {
  const form = document.getElementById("sheet");
  if (!form) return;

  const worth = (input) => input.dataset.vp * (input.type === "checkbox" ? input.checked : Number(input.value) || 0);

  function total() {
    const totals = [...form.querySelectorAll("fieldset")].map((side) =>
      [...side.querySelectorAll("[data-vp]")].reduce((sum, input) => sum + worth(input), 0),
    );
    document.querySelectorAll("[data-total]").forEach((output) => (output.textContent = totals[output.dataset.total]));
  }

  form.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-step]");
    if (!button) return;
    const input = button.parentElement.querySelector("input");
    const value = (parseInt(input.value, 10) || 0) + Number(button.dataset.step);
    input.value = Math.min(Number(input.dataset.max), Math.max(0, value));
    total();
  });
  form.addEventListener("focusin", ({ target }) => target.type === "text" && target.select());
  form.addEventListener("input", total);
  total();
})();
