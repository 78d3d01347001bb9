// Real Chromium, on a server in this process.

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, beforeEach, expect, onTestFinished } from "vitest";
import { PASSWORD } from "../support/client.ts";

export const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const PATIENCE_MS = 15_000;

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 780 };

/** The path of a program that a file's tests need. Without it they skip, or fail under CI. */
export function useProgram(name: string): string {
  const path = spawnSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).stdout.trim();
  const install = `needs ${name}: apt-get install ${name}`;
  beforeEach(({ skip }) => {
    if (!process.env.CI) skip(!path, install);
    expect(path, install).not.toBe("");
  });
  return path;
}

/** A window's size. With `touch`, it is a phone's screen. */
interface Screen {
  readonly width: number;
  readonly height: number;
  readonly touch?: boolean;
}

/** One browser for the file that calls it. A test fails if its page throws or breaks the security policy. */
export function useChromium(): (port: number, screen?: Screen, path?: string, greeting?: string) => Promise<Tab> {
  const executablePath = useProgram("chromium-headless-shell");
  let browser: Browser | undefined;
  afterAll(() => browser?.close());

  return async (port, { touch = false, ...viewport } = DESKTOP, path = "/", greeting = "name") => {
    browser ??= await chromium.launch({ executablePath, args: FLAGS });
    const context = await browser.newContext({ viewport, colorScheme: "dark", hasTouch: touch, isMobile: touch });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
    });
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(`http://127.0.0.1:${port}${path}`);
    const tab = new Tab(page);
    await tab.sees(greeting);
    return tab;
  };
}

export function eventually<Value>(read: () => Value | Promise<Value>) {
  return expect.poll(read, { timeout: PATIENCE_MS, interval: 20 });
}

export class Tab {
  readonly page: Page;
  readonly log: Locator;
  readonly input: Locator;

  constructor(page: Page) {
    this.page = page;
    this.log = page.getByRole("log");
    this.input = page.locator("#line");
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** A button inside the part with that selector. In the story, the latest of that name. */
  within(part: string, name: string | RegExp): Locator {
    return this.page.locator(part).getByRole("button", { name, exact: true }).last();
  }

  async type(line: string): Promise<void> {
    await this.input.fill(line);
    await this.input.press("Enter");
  }

  /** `recall` and `quit` overtake a command that takes a second, so they wait until the lines before them have run. */
  async typeInTurn(...lines: string[]): Promise<void> {
    for (const line of lines) {
      if (line === "recall" || line === "quit") {
        await this.type(`say Ready to ${line}`);
        await this.sees(`"Ready to ${line}`);
      }
      await this.type(line);
    }
  }

  async paste(text: string): Promise<void> {
    await this.input.evaluate((input, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      input.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }, text);
  }

  /** Timers that the page sets from now on fire only with `page.clock.runFor`, and not for a stall of the machine. */
  async pauseClock(): Promise<void> {
    const time = Date.now();
    await this.page.clock.install({ time });
    await this.page.clock.pauseAt(time + PATIENCE_MS);
  }

  async doubleClick(target: Locator): Promise<void> {
    await target.waitFor();
    await this.pauseClock();
    await target.dblclick({ delay: 70 });
    await this.page.clock.resume();
  }

  async answer(prompt: string, line: string): Promise<void> {
    await eventually(() => this.input.getAttribute("aria-label")).toContain(prompt);
    await this.type(line);
  }

  async sees(text: string): Promise<void> {
    await eventually(() => this.log.innerText()).toContain(text);
  }

  async enter(verb: "create" | "connect", name: string): Promise<void> {
    await this.answer("Name", `${verb} ${name} ${PASSWORD}`);
    await this.sees("Exits:");
    await eventually(() => this.input.getAttribute("aria-label")).toBe("Command");
  }
}

/** Stands between a browser and the server, as a network that can go down or stall. */
export async function flakyNetwork(port: number) {
  const sockets = new Set<Socket>();
  let up = true;
  let farPort = port;
  const relay = createServer((near) => {
    if (!up) return void near.destroy();
    const far = connect(farPort, "127.0.0.1").on("error", () => near.destroy());
    for (const socket of [near, far]) sockets.add(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  }).listen(0, "127.0.0.1");
  await once(relay, "listening");
  const cut = () => {
    up = false;
    for (const socket of sockets) socket.destroy();
  };
  const stall = () => {
    for (const socket of sockets) socket.pause();
  };
  const mend = (newPort = farPort) => {
    farPort = newPort;
    up = true;
    for (const socket of sockets) socket.resume();
  };
  onTestFinished(() => {
    cut();
    relay.close();
  });
  return { port: (relay.address() as AddressInfo).port, cut, stall, mend };
}
