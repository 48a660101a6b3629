import type { Session } from "./session.ts";

/** An interpreter that one job leaves for the next. */
export class Kept {
  session: Session | undefined;

  end(): void {
    this.session?.end();
  }
}
