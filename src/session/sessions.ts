// Every session on this node, and how many there may be.

import { setImmediate as nextPass } from "node:timers/promises";
import { Network } from "../accounts/networks.ts";
import type { Account } from "../protocol/accounts.ts";
import { Refusal } from "../protocol/errors.ts";
import { sessionId } from "../protocol/ids.ts";
import type { Catalogue } from "../text/catalogue.ts";
import { stripMarkup } from "../text/markup.ts";
import { addressBanNotice } from "./ban-notices.ts";
import type { Connection, Input } from "./connection.ts";
import { Courier } from "./courier.ts";
import { Headcount } from "./headcount.ts";
import { LoginThrottle } from "./login-throttle.ts";
import { Session, type SessionServices } from "./session.ts";

export class Sessions {
  private readonly services: SessionServices;
  private readonly throttle: LoginThrottle;
  private readonly courier: Courier;
  private readonly headcount: Headcount;
  /** A session stays until its last output has been written. */
  private readonly open = new Map<Connection, Session>();
  private last = 0;
  /** The catalogue's key for why no more connections are taken. */
  private farewell: string | undefined;

  constructor(services: SessionServices) {
    this.services = services;
    this.throttle = new LoginThrottle(services.clock, services.limits, services.text);
    this.courier = new Courier(services.journal);
    this.headcount = new Headcount(services.limits);
    services.admission?.bans.onChange((key) => {
      const network = services.admission?.bans.get(key) && Network.parse(key);
      for (const [{ address }, session] of network ? this.open : []) {
        const from = Network.parse(address);
        if (from && network?.covers(from)) session.review();
      }
    });
    services.accounts.onChange((player) => {
      // The change may be another node's commit, which must be taken in whole first.
      for (const session of this.open.values()) if (session.plays(player)) queueMicrotask(() => session.review());
    });
  }

  /** No line is queued, no password is being hashed and no output is unwritten. A line may be with its player. */
  get idle(): boolean {
    for (const session of this.open.values()) if (!session.idle) return false;
    return true;
  }

  /** Given an account, the session begins logged in, and does not count against the limits on connections. */
  accept(connection: Connection, account?: Account): Input {
    const { address } = connection;
    const { admission, text } = this.services;
    const ban = admission?.outrightBanOn(address);
    if (ban) return this.turnAway(connection, addressBanNotice(text, ban), false);
    const noRoom = account || this.farewell !== undefined ? undefined : this.headcount.enter(address);
    if (noRoom) connection.reachedLimit?.(noRoom.limit);
    const refusal = this.farewell ?? noRoom?.key;
    if (refusal !== undefined) return this.turnAway(connection, text.phrase(refusal), true);
    const disconnect = (): void => {
      this.open.delete(connection);
      if (!account) this.headcount.leave(address);
      connection.close(this.farewell !== undefined);
    };
    const id = sessionId(this.services.node ?? "here", ++this.last);
    const { throttle, courier } = this;
    const session = new Session(id, connection, this.services, { throttle, courier, disconnect });
    this.open.set(connection, session);
    session.start(account);
    return session;
  }

  /** Tells every connection at once, ahead of any output that is waiting for a commit. The key is the catalogue's. */
  notice(key: string): void {
    const text = this.services.text.phrase(key);
    for (const connection of this.open.keys()) connection.write({ messages: [text], prompt: undefined });
  }

  /** Closes every connection at once. Output that waits for a commit is never written. */
  cutOff(key: string): void {
    this.farewell = key;
    this.notice(key);
    for (const connection of this.open.keys()) connection.close(true);
  }

  /** Also turns away whoever connects later. Resolves once the text is written, which waits for the store. */
  async closeAll(key: string): Promise<void> {
    this.farewell = key;
    const text = this.services.text.phrase(key);
    for (const session of this.open.values()) session.close(text);
    await this.services.journal.saved();
    await nextPass();
  }

  private turnAway(connection: Connection, why: string, mayReturn: boolean): Input {
    connection.write({ messages: [why], prompt: undefined });
    connection.close(mayReturn);
    return ignoredInput(this.services.text);
  }
}

/** For a connection that has been turned away. */
function ignoredInput(text: Catalogue): Input {
  const refuse = (): Promise<never> => Promise.reject(new Refusal(stripMarkup(text.phrase("connection-closed"))));
  return { request: refuse, logIn: refuse, line() {}, tell() {}, overlong() {}, end() {}, drop() {} };
}
