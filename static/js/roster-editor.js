// The roster editor's lines. The server checks each change, so the page knows no game's rules.
(() => {
  const form = document.getElementById("editor"), lines = document.getElementById("lines");
  const total = form.elements["form-TOTAL_FORMS"];
  const box = (line, name) => line.querySelector(`[name$="-${name}"]`);
  let timer, turn = 0, choices = [];

  function add(after) {
    const holder = document.createElement("div");
    holder.innerHTML = document.getElementById("blank").innerHTML.replaceAll("__prefix__", total.value++);
    const line = holder.firstElementChild;
    if (after) after.after(line);
    else lines.append(line);
    return line;
  }

  // The server reads lines by number, so the numbers follow the order on the page and have no gaps.
  function renumber() {
    [...lines.children].forEach((line, number) => {
      line.dataset.line = `form-${number}`;
      line.querySelectorAll("[name]").forEach((input) => (input.name = input.name.replace(/\d+/, number)));
    });
    total.value = lines.children.length;
  }

  function copy(line) {
    const originals = line.querySelectorAll("[name]");
    add(line).querySelectorAll("[name]").forEach((input, place) => {
      input.value = originals[place].value;
      input.checked = originals[place].checked;
    });
  }

  function fillFromCatalogue(line) {
    const choice = choices.find(({ name }) => name.toLowerCase() === box(line, "name").value.trim().toLowerCase());
    if (!choice) return;
    box(line, "points").value = choice.points;
    line.querySelectorAll("[type=checkbox]").forEach((tick) => (tick.checked ||= choice.ticks.includes(tick.value)));
  }

  function show(answer) {
    document.getElementById("findings").innerHTML = answer.findings;
    document.getElementById("summary").innerHTML = answer.summary;
    for (const line of lines.children) {
      const notes = (answer.beside[line.dataset.line] ?? []).map(({ level, title }) =>
        Object.assign(document.createElement("p"), {
          className: `small fw-semibold mh-beside ${{ error: "is-bad", confirm: "is-wait" }[level] ?? ""}`,
          textContent: `${{ error: "Breaks", confirm: "For the judge", note: "Note" }[level]}: ${title}`,
        }),
      );
      line.querySelector("[data-beside]").replaceChildren(...notes);
    }
    if (JSON.stringify(answer.choices) === JSON.stringify(choices)) return;
    choices = answer.choices;
    const options = choices.map(({ name, points }) => new Option(`${name} (${points})`, name));
    document.getElementById("choices").replaceChildren(...options);
  }

  async function check() {
    const mine = ++turn, body = new FormData(form);
    body.set("action", "check");
    try {
      const answer = await (await fetch(location.href, { method: "POST", body })).json();
      if (mine === turn) show(answer);
    } catch {
      if (mine !== turn) return;
      document.getElementById("summary").textContent = "No connection. Your typing stays here.";
      checkSoon(4000);
    }
  }

  function checkSoon(delay = 350) {
    turn += 1;
    clearTimeout(timer);
    timer = setTimeout(check, delay);
  }

  form.addEventListener("click", ({ target }) => {
    const line = target.closest("[data-line]");
    if (target.closest("[data-add]")) box(add(), "name").focus();
    else if (target.closest("[data-again]")) copy(line);
    else if (target.closest("[data-remove]")) line.remove();
    else return;
    renumber();
    checkSoon();
  });
  form.addEventListener("input", ({ target }) => {
    if (target.name.endsWith("-name")) fillFromCatalogue(target.closest("[data-line]"));
    checkSoon();
  });
  // Enter on a phone's keyboard means "next", and should not hand in half a roster.
  form.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("input") && event.preventDefault());
  form.elements["form-INITIAL_FORMS"].value = 0;
  check();
})();
