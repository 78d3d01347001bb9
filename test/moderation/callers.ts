import { Seat } from "../../src/cli/play/seat.ts";

/** A connection in this process, which says that it is from the address. */
export async function callFrom(stage, address: string, engine = stage.engine) {
  const sessions = { accept: (connection) => engine.sessions.accept({ ...connection, address }) };
  const seat = new Seat({ engine: { sessions }, settle: () => stage.settle() });
  await stage.settle();
  return seat;
}

export function codeIn(text: string) {
  return /^[A-Z\d]{10}\b/m.exec(text)[0];
}
