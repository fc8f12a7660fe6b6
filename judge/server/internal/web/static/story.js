// The pane of a campaign's story.

import { byId, element } from "./dom.js";

/** @import {Page, Pane} from "./types.js" */

/**
 * @param {Page} page
 * @returns {Pane}
 */
export function storyPane(page) {
  return () => {
    byId("story-status").textContent = page.view.status;
    const passages = (page.view.story ?? []).map(({ date, note, words }) => {
      if (date) return element("h2", "", date);
      return words ? element("blockquote", "", words) : element("p", "", note ?? "");
    });
    byId("story-text").replaceChildren(...passages);
    passages.at(-1)?.scrollIntoView({ block: "nearest" });
  };
}
