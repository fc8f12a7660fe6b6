// The box that takes any mail command, and shows the reply that a mail would have had.

import { ask, sendsText } from "./api.js";
import { byId, element, find } from "./dom.js";

/** @import {Answer, Page, Pane} from "./types.js" */

/** @param {string} base64 */
const blobOf = (base64) => new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], { type: "application/octet-stream" });

/**
 * A canvas needs no data: URL, which the content policy would refuse.
 * @param {string} png
 */
async function pictureOf(png) {
  const canvas = element("canvas", "");
  const bitmap = await createImageBitmap(blobOf(png));
  [canvas.width, canvas.height, canvas.role, canvas.ariaLabel] = [bitmap.width, bitmap.height, "img", "A picture that came with the answer"];
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  return canvas;
}

/** @param {{name: string, data: string}} file */
function downloadOf({ name, data }) {
  const link = element("a", "button", `Save ${name}`);
  [link.href, link.download] = [URL.createObjectURL(blobOf(data)), name];
  return link;
}

/**
 * @param {Page} page
 * @returns {Pane}
 */
export function commandPane(page) {
  sendsText(find("#command-form", HTMLFormElement), byId("command-status"), async (text, id) => {
    /** @type {Answer} */
    const answer = await ask(`${page.base}/say`, { text, id, phase: page.view.next });
    const pictures = await Promise.all((answer.pictures ?? []).map(pictureOf));
    const words = element("pre", answer.result === "ok" ? "" : "callout bad", answer.text);
    byId("answers").prepend(element("div", "", words, ...pictures, element("div", "actions", ...(answer.files ?? []).map(downloadOf))));
    await page.refresh();
    return answer.result !== "refused";
  });
  return () => {};
}
