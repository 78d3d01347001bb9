import { spawn, spawnSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { openStage, until } from "../session/stage.ts";

const INSTALL = "needs telnet and script: apt-get install inetutils-telnet bsdutils";
const installed = ["telnet", "script"].every((program) => spawnSync(program, ["--version"]).status === 0);

test("plain telnet on a terminal hides the password, wraps, keeps я and survives Ctrl-C", async ({ skip }) => {
  if (!process.env.CI) skip(!installed, INSTALL);
  expect(installed, INSTALL).toBe(true);
  const stage = await openStage();
  const command = `stty cols 40 rows 24; exec telnet 127.0.0.1 ${stage.telnetPort}`;
  const terminal = spawn("script", ["--quiet", "--echo", "always", "--command", command, "/dev/null"]);
  onTestFinished(() => void terminal.kill());
  let screen = "";
  let read = 0;
  terminal.stdout.setEncoding("utf8").on("data", (text) => {
    screen += text.replaceAll("\r", "");
  });
  const type = async (keys: string, expected: string) => {
    terminal.stdin.write(keys);
    await until(() => screen.includes(expected, read)).catch(() => expect(screen.slice(read)).toContain(expected));
    read = screen.indexOf(expected, read) + expected.length;
  };

  await type("", "Name: ");
  await type("ann\r", "(yes/no) ");
  await type("yes\r", "yes\nChoose a password: ");
  await type("hunter22\r", "\nRepeat the password: ");
  await type("hunter22\r", "Exits: none\n> ");
  await type("привет я\r", "привет я\nHeard [привет я]\n> ");
  await type(`show ${"word ".repeat(10)}\r`, `\n${"word ".repeat(7)}word\nword word`);
  await type("\x03", "^C");
  await type("lookk\x7f\r", "Heard [look]\n> ");
  await type("password\r", "New password: ");
  await type("hunter33\r", "\n> ");
  await type("quit\r", "quit\nFarewell.");
  expect(screen).not.toContain("hunter");
  expect(await stage.accounts.verify("ann", "hunter22")).toBe(true);
  expect(stage.player("ann").log.slice(-4)).toEqual(["look", "password", "hunter33", "quit"]);
});
