// Chimes or vibrates when an open page gets a table, a returned roster or an announcement, if the player asked
// for that. It compares the page's [data-news] with what this tab last saw, so it also works across a reload.
(() => {
  const CHOICES = "chime-choices", SEEN = `chime-seen:${document.currentScript.dataset.event}`;
  const PAGE_FOLLOWS_WITHIN = 60000;
  const read = (storage, key) => JSON.parse(storage.getItem(key));
  const wants = (choice) => Boolean(read(localStorage, CHOICES)?.[choice]);
  const news = () => document.querySelector("[data-news]")?.dataset;
  let audio, wakeLock;

  function chime() {
    for (const [place, pitch] of [659, 880, 1319].entries()) {
      const at = audio.currentTime + 0.18 * place;
      const tone = new OscillatorNode(audio, { frequency: pitch }), volume = new GainNode(audio);
      volume.gain.setValueAtTime(0.4, at).exponentialRampToValueAtTime(0.001, at + 0.7);
      tone.connect(volume).connect(audio.destination);
      tone.start(at);
      tone.stop(at + 0.7);
    }
  }

  // A browser may keep a page silent until it is tapped. Its sound is then dropped, not saved for that tap.
  async function canSound() {
    audio ??= new AudioContext();
    await Promise.race([audio.resume(), new Promise((done) => setTimeout(done, 300))]);
    return audio.state === "running";
  }

  async function ring() {
    if (wants("vibrate")) navigator.vibrate?.([250, 100, 250]);
    if (wants("sound") && (await canSound())) chime();
  }

  function compare() {
    if (!news()) return;
    const now = { ...news() }, seen = read(sessionStorage, SEEN);
    const isNew = (kind) => now[kind] !== "" && now[kind] !== seen[kind];
    const hasRung = Date.now() - seen?.rangAt < PAGE_FOLLOWS_WITHIN;
    const rangAt = hasRung && !isNew("table") ? seen.rangAt : 0;
    const announcement = Math.max(now.announcement, seen?.announcement ?? 0); // taking one down shows an older one
    sessionStorage.setItem(SEEN, JSON.stringify({ ...now, announcement, rangAt }));
    if (seen?.news !== now.news) return; // the first look, for this player
    if ((isNew("table") && !hasRung) || isNew("returned") || announcement > seen.announcement) ring();
  }

  // The stream brings a table before the page that shows it, which must not ring again.
  document.addEventListener("live:table", ({ detail }) => {
    const seen = read(sessionStorage, SEEN), rangFor = JSON.stringify(detail);
    if (seen?.rangFor === rangFor) return; // each page that is opened hears of it, until Now has shown it
    sessionStorage.setItem(SEEN, JSON.stringify({ ...seen, rangFor, rangAt: Date.now() }));
    ring();
  });
  document.addEventListener("live:shown", compare);

  async function getReady() {
    if (!news() || document.hidden) return;
    if (wants("awake") && (!wakeLock || wakeLock.released)) {
      navigator.wakeLock?.request("screen").then((lock) => (wakeLock = lock), () => {}); // refused on a low battery
    }
    const isMute = wants("sound") && !(await canSound());
    const isStill = wants("vibrate") && navigator.userActivation?.hasBeenActive === false;
    const prompt = document.getElementById("chime-asleep"), hidden = !(isMute || isStill);
    if (prompt.hidden !== hidden) steady.change(() => (prompt.hidden = hidden));
  }
  for (const name of ["click", "visibilitychange"]) document.addEventListener(name, getReady);

  const canDo = { sound: true, vibrate: "vibrate" in navigator, awake: "wakeLock" in navigator };
  for (const box of document.querySelectorAll("[data-chime]")) {
    const choice = box.dataset.chime;
    box.closest("label").hidden = !canDo[choice];
    box.checked = wants(choice);
    box.addEventListener("change", () => {
      localStorage.setItem(CHOICES, JSON.stringify({ ...read(localStorage, CHOICES), [choice]: box.checked }));
    });
  }
  document.getElementById("try-chime")?.addEventListener("click", ring);

  compare();
  getReady();
})();
