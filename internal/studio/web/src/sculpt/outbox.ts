// Sends this window's edits in the order in which they were made, and shows why one was refused.
import { type Edit, messageOf, postEdits, type Result } from "../api";
import { find, make } from "../dom";
import { author } from "../panels/match";
import { pointOf, type Spot } from "./tools";

const REFUSAL_MS = 10_000;

export class Outbox {
  private last: Promise<unknown> = Promise.resolve();
  private timer = 0;

  /** Runs a task after all earlier ones, so that an undo never overtakes the stroke that it is for. */
  queue(task: () => Promise<unknown>): void {
    this.last = this.last.then(task).catch((error: unknown) => this.tell("The edit failed", messageOf(error)));
  }

  /** For a task to call. It returns the results of the edits that were accepted. The author stands where they work. */
  async send(edits: Edit[], at?: Spot): Promise<Result[]> {
    const results = await postEdits(author(), edits.map((edit) => ({ id: crypto.randomUUID(), ...edit })), at && pointOf(at));
    const refusal = results.find((result) => result.refusal)?.refusal;
    if (refusal) this.tell(`Refused (${refusal.reason.replace("REASON_", "").replaceAll("_", " ").toLowerCase()})`, refusal.message);
    else if (results.some((result) => result.clipped)) this.tell("Clipped", "the route through the caves keeps its floor and its headroom.", true);
    return results.filter((result) => !result.refusal);
  }

  /** Sends one edit in its turn. */
  submit(edit: Edit, at?: Spot): void {
    this.hush();
    this.queue(() => this.send([edit], at));
  }

  hush(): void {
    find("refused").hidden = true;
  }

  private tell(title: string, message: string, mild = false): void {
    find("refused").classList.toggle("mild", mild);
    find("refused").replaceChildren(make("strong", {}, `${title}: `), message);
    find("refused").hidden = false;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.hush(), REFUSAL_MS);
  }
}
