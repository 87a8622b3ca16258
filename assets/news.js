// Marks the news that the reader has not seen, on the page and in the tab's title. It stays marked, on every page of
// the round, until they say that they have read it.
"use strict";

const plainTitle = document.title;

function readKey() {
  const { source, reader } = document.getElementById("status").dataset;
  return `read ${reader} ${source}`;
}

function showUnread() {
  // The jury makes the news, so none of it is new to them.
  const isJury = "jury" in document.getElementById("status").dataset;
  const lastRead = isJury ? Infinity : Number(localStorage.getItem(readKey()));
  const items = all("#announcements [data-news]");
  for (const item of items) {
    const isUnread = Number(item.dataset.news) > lastRead;
    item.classList.toggle("idea", isUnread);
    item.querySelector("[data-read]").hidden = !isUnread || item !== items[0];
  }
  const unread = all("#announcements [data-news].idea").length;
  const badge = document.querySelector("#status .unread");
  badge.hidden = unread === 0;
  badge.firstElementChild.textContent = unread;
  // Staff are called by the questions and the devices that wait for them.
  const waiting = all("#status [data-unanswered]").reduce((sum, badge) => sum + Number(badge.dataset.unanswered), unread);
  document.title = waiting ? `(${waiting}) ${plainTitle}` : plainTitle;
}

function markRead() {
  const [newest, ...earlier] = all("#announcements [data-news]");
  // Unread news that is folded away is shown, so that it is not dismissed unseen.
  if (earlier.some((item) => item.classList.contains("idea"))) earlier[0].parentElement.open = true;
  localStorage.setItem(readKey(), newest.dataset.news);
  showUnread();
}

if (document.getElementById("status")) {
  document.getElementById("announcements").addEventListener("click", ({ target }) => target.matches("[data-read]") && markRead());
  addEventListener("storage", showUnread);
  showUnread();
}
