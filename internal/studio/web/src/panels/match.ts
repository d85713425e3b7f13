// The match that the studio is attached to, and who this window is in it.
import { find } from "../dom";
import type { News, State } from "../state";

/** Session storage is a window's own, and outlives a reload. */
const AUTHOR_KEY = "author";

export function author(): string {
  return find<HTMLInputElement>("author").value.trim();
}

export function showAttachment({ attached }: State): void {
  document.body.classList.toggle("attached", attached !== null);
  if (!attached) return;
  find("address").textContent = attached.address;
  find("match").textContent = attached.match;
  Object.assign(find("author"), {
    value: (!attached.fixed && sessionStorage.getItem(AUTHOR_KEY)) || attached.author,
    disabled: attached.fixed,
    title: attached.fixed ? "The token decides this" : "Each author has their own undo and features",
    oninput: () => sessionStorage.setItem(AUTHOR_KEY, author()),
  });
}

/** Null means that the studio itself is not answering. */
export function showNews(news: News | null): void {
  const down = !news || news.problem !== "";
  Object.assign(find("link"), { className: `of-match${down ? " down" : ""}`, textContent: down ? "Not connected" : "Connected" });
  Object.assign(find("unreachable"), { hidden: !news?.problem, textContent: `This is the last ground that was heard of: ${news?.problem}` });
  if (!news) return;
  find("revision").textContent = String(news.revision);
  Object.assign(find("state"), { textContent: news.state, title: news.state });
}
