import { expect, onTestFinished, test } from "vitest";
import * as mummer from "../../src/index.ts";
import { Client } from "../support/client.ts";
import { tempFolder } from "../support/folders.ts";
import { worldFolder } from "../support/stage.ts";

test("the package exports a server and a player of transcripts, and no more", () => {
  expect(Object.keys(mummer).sort()).toEqual(["playTranscript", "serve"]);
});

test("a program can serve a world, and stop it", async () => {
  const world = worldFolder({}, 'log_level = "silent"');
  const server = await mummer.serve({ world, data: tempFolder(), telnetPort: 0, httpPort: 0 });
  onTestFinished(server.stop);
  const ann = await Client.telnet(server.telnetPort);
  expect(await ann.signUp("Ann")).toContain("The start");
  await ann.ask(`claim ${server.claimCode}`, "You are now an admin");
  await server.stop();
  await ann.expect("The server is stopping");
});

test("a program can play a transcript, and hears of the first difference", async () => {
  const world = worldFolder();
  await mummer.playTranscript("@player Ann\nAnn> look\nAnn: The start", { world });
  await expect(mummer.playTranscript("@player Ann\nAnn> look\nAnn: The end", { world })).rejects.toThrow(
    /^transcript:3: expected Ann to see/,
  );
});
