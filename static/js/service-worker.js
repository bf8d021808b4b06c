// Shows what is pushed, and opens its page. It handles no fetch, so every page still comes from the server.
addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("push", (event) => {
  const { title, body, tag, url } = event.data.json();
  const look = { icon: "/static/icons/app-192.png", badge: "/static/icons/badge-96.png" };
  // A tag is the whole site's, so it takes the event's scope. Without renotify, a replacement is silent.
  const options = { ...look, body, tag: registration.scope + tag, renotify: true, data: url };
  event.waitUntil(registration.showNotification(title, options));
});

// Only a window that is on that page already is reused: another may hold a half-filled sheet.
async function open(path) {
  const windows = await clients.matchAll({ type: "window" });
  const there = windows.find((each) => new URL(each.url).pathname === path);
  return there ? there.focus() : clients.openWindow(path);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
