// A muster's running total and legality, worked out on the phone so that they never wait for the wifi.
// Each tap goes to the server as well, which holds the stack when time runs out and judges it for itself.
(() => {
  const form = document.getElementById("picks");
  if (!form) return;

  const rules = form.dataset, limit = Number(rules.limit) || Infinity;
  const cards = [...form.querySelectorAll("[name=card]:enabled")];
  const secondaries = [...form.querySelectorAll("[name=secondary]")];
  const part = (name) => document.querySelector(`[data-${name}]`);
  const cost = (stack) => stack.reduce((sum, card) => sum + Number(card.dataset.cost), 0);
  const leaders = (stack) => stack.filter((card) => "leader" in card.dataset);
  const specialists = (stack) => stack.filter((card) => card.dataset.specialism);

  // Why a card does not go with the others, if it does not.
  function clash(card, others) {
    const { specialism, datasheet, maximum, nameOf } = card.dataset;
    if ("leader" in card.dataset && leaders(others).length) return "Only one Leader";
    if (specialism && others.some((other) => other.dataset.specialism === specialism)) return `Only one ${specialism}`;
    if (specialism && specialists(others).length >= rules.specialists) return `At most ${rules.specialists} specialists`;
    const copies = others.filter((other) => other.dataset.datasheet === datasheet).length;
    return maximum && copies >= maximum ? `At most ${maximum} ${nameOf}` : "";
  }

  function faults(stack) {
    const found = stack.map((card) => clash(card, stack.filter((other) => other !== card)));
    if (!leaders(stack).length) found.unshift("No Leader");
    if (cost(stack) > limit) found.push("Too many points");
    if (stack.length < rules.least) found.push(`At least ${rules.least} models`);
    if (stack.length > rules.most) found.push(`At most ${rules.most} models`);
    return [...new Set(found.filter(Boolean))];
  }

  function show() {
    const stack = cards.filter((card) => card.checked), spent = cost(stack), wrong = faults(stack);
    for (const card of cards) {
      const over = spent + Number(card.dataset.cost) - limit;
      const why = card.checked ? "" : clash(card, stack) || (over > 0 ? `${over} over the limit` : "");
      card.parentElement.classList.toggle("is-clash", Boolean(why));
      card.parentElement.querySelector("[data-clash]").textContent = why;
    }
    part("points").textContent = spent;
    if (part("spent")) {
      part("spent").value = spent;
      part("left").textContent = spent > limit ? `${spent - limit} over` : `${limit - spent} to spend`;
    }
    part("legal").hidden = wrong.length > 0;
    part("illegal").hidden = wrong.length === 0;
    part("faults").textContent = wrong.join(" · ");

    const lacking = rules.secondaries - secondaries.filter((box) => box.checked).length;
    secondaries.forEach((box) => (box.disabled = !box.checked && lacking <= 0));
    part("declare").disabled = lacking > 0;
    part("declare").textContent =
      lacking > 0 ? `Pick ${lacking} more ${lacking === 1 ? "secondary" : "secondaries"}`
      : wrong.length ? "Declare it anyway" : "Declare my team";
  }

  function save() {
    show();
    outbox.putForm(form, [["action", "save"]]);
  }

  form.addEventListener("change", save);
  form.addEventListener("click", ({ target }) => {
    const earlier = target.closest("[data-reuse]")?.dataset.reuse.split(" ");
    if (!earlier) return;
    cards.forEach((card) => (card.checked = earlier.includes(card.value)));
    save();
  });
  document.addEventListener("live:shown", show);
  show();
})();
