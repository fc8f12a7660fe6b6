// A small mail client for the embedded post office. A mail's HTML is shown in a frame that runs no script.

import { ask, sendsText, wordsOf } from "./api.js";
import { button, byId, element, fill, find, when } from "./dom.js";

/** @typedef {{uid: number, from: string, subject: string, date: string}} Envelope */

/** @param {() => unknown} sent */
export function mailPane(sent) {
  const form = find("#mail-form", HTMLFormElement);
  const subject = find("#mail-form [name=subject]", HTMLInputElement);
  const status = byId("mail-status");
  /** @type {Envelope | undefined} */
  let opened;
  let listed = "";

  /** @param {string} id */
  function turnTo(id) {
    for (const part of ["inbox", "mail-open", "mail-form"]) byId(part).hidden = part !== id;
    if (id === "inbox") opened = undefined;
    status.textContent = "";
    byId(id).scrollIntoView({ block: "nearest" });
  }

  /** @param {string} text */
  function write(text) {
    subject.value = opened ? `Re: ${opened.subject}` : "";
    box.value = text;
    turnTo("mail-form");
    box.focus();
  }

  /** @param {Envelope} mail */
  function frameOf(mail) {
    const frame = element("iframe", "");
    frame.sandbox.add("allow-same-origin");
    [frame.title, frame.src] = [mail.subject, `/mail/${mail.uid}/html`];
    frame.addEventListener("load", () => {
      const inside = frame.contentDocument;
      if (!inside) return;
      frame.style.height = `${inside.documentElement.scrollHeight + 4}px`;
      inside.addEventListener("click", (event) => {
        const href = /** @type {Element} */ (event.target).closest("a")?.href;
        if (!href) return;
        event.preventDefault();
        const url = new URL(href);
        if (url.protocol === "mailto:") write(url.searchParams.get("body") ?? "");
        else if (url.protocol === "http:" && url.port === location.port && url.pathname.startsWith("/g/")) location.href = url.pathname + url.search;
      });
    });
    return frame;
  }

  /** @param {Envelope} mail */
  async function open(mail) {
    try {
      /** @type {{text: string, html: boolean, game: string, files: Record<string, string>}} */
      const content = await ask(`/mail/${mail.uid}/text.json`);
      const files = Object.entries(content.files).map(([part, name]) =>
        Object.assign(element("a", "button", `Save ${name}`), { href: `/mail/${mail.uid}/part/${part}`, download: name }),
      );
      const game = find("#mail-game", HTMLAnchorElement);
      [game.hidden, game.href] = [!content.game || content.game === document.body.dataset.game, `/g/${encodeURIComponent(content.game)}`];
      opened = mail;
      byId("mail-subject").textContent = mail.subject;
      const body = content.html ? frameOf(mail) : element("pre", "", content.text);
      byId("mail-body").replaceChildren(element("p", "small", `${mail.from} · ${when(mail.date)}`), body, element("div", "actions", ...files));
      turnTo("mail-open");
      byId("mail-subject").focus();
    } catch (error) {
      status.textContent = wordsOf(error);
    }
  }

  async function list() {
    /** @type {Envelope[]} */
    const mails = await ask("/mail/list.json");
    if (JSON.stringify(mails) === listed) return;
    listed = JSON.stringify(mails);
    const rows = mails.map((mail) =>
      element("li", "", button("", () => open(mail), mail.subject || "(no subject)", " ", element("span", "", `${mail.from} · ${when(mail.date)}`))),
    );
    fill(byId("mail-list"), rows.length ? rows : [element("li", "small", "No mail yet. Write HELP to the judge, and it will answer.")]);
  }

  const box = sendsText(form, status, async (text) => {
    await ask("/mail/send", { subject: subject.value, text, answers: opened?.uid });
    turnTo("inbox");
    await Promise.allSettled([list(), sent()]);
    return true;
  });
  byId("mail-write").addEventListener("click", () => write(""));
  byId("mail-reply").addEventListener("click", () => write(""));
  byId("mail-back").addEventListener("click", () => turnTo("inbox"));
  byId("mail-cancel").addEventListener("click", () => turnTo(opened ? "mail-open" : "inbox"));
  setInterval(() => {
    if (!document.hidden && byId("inbox").offsetParent) list().catch(() => {});
  }, 3000);
  return list;
}
