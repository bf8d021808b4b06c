// The form that turns Web Push on. It asks the browser for a subscription, and sends that with the form.
(() => {
  const card = document.getElementById("push"), form = card.querySelector("form");
  const { worker, serverKey, endpoint } = card.dataset;
  const show = (state) => {
    for (const part of card.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.split(",").includes(state);
  };
  if (!("PushManager" in window && "serviceWorker" in navigator)) {
    return show(navigator.standalone === false ? "uninstalled" : "unable"); // an iPhone offers it only to an app
  }

  const pushManager = navigator.serviceWorker
    .register(worker, { updateViaCache: "all" }) // or each page that is opened would fetch it again
    .then(() => navigator.serviceWorker.ready)
    .then((registration) => registration.pushManager);
  const asText = (key) => btoa(String.fromCharCode(...new Uint8Array(key))).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  // It is on only if the browser and the server hold the same subscription, made for the server's present key.
  const isCurrent = (held) => held?.endpoint === endpoint && asText(held.options.applicationServerKey) === serverKey;
  const offOrBlocked = (otherwise) => (Notification.permission === "denied" ? "blocked" : otherwise);

  async function subscription() {
    if ((await Notification.requestPermission()) !== "granted") throw new Error("not allowed");
    const manager = await pushManager, held = await manager.getSubscription();
    if (isCurrent(held)) return held;
    await held?.unsubscribe();
    return manager.subscribe({ userVisibleOnly: true, applicationServerKey: serverKey });
  }

  form.addEventListener("submit", async (event) => {
    if (event.submitter?.value === "off") return;
    event.preventDefault();
    show("asking");
    try {
      const given = (await subscription()).toJSON();
      form.elements.endpoint.value = given.endpoint;
      form.elements.public_key.value = given.keys.p256dh.replaceAll("=", "");
      form.elements.secret.value = given.keys.auth.replaceAll("=", "");
      form.submit();
    } catch {
      show(offOrBlocked("failed"));
    }
  });

  addEventListener("pageshow", () =>
    pushManager
      .then((manager) => manager.getSubscription())
      .then((held) => show(offOrBlocked(isCurrent(held) ? "on" : "off")), () => show("unable")),
  );
})();
