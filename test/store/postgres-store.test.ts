import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { openPostgresStore } from "../../src/store/postgres-store.ts";
import { query, useServices } from "../support/services.ts";
import { contents, put, storeSuite } from "./store-suite.ts";

const services = useServices();
let url: string;

beforeEach(async (context) => {
  url = (await services(context)).postgres.url;
});

describe("as a store", () => storeSuite(async () => () => openPostgresStore(url)));

test("keys that are longer than an index entry, and alike at the start, stay apart", async () => {
  const store = await openPostgresStore(url);
  onTestFinished(() => store.close());
  const stem = Array.from({ length: 3000 }, (_, n) => String.fromCodePoint(0x4e00 + ((n * 7919) % 20_000))).join("");
  await store.commit([put(`${stem}a`, "1"), put(`${stem}b`, "2"), put(`${stem}ab`, "3")]);
  await store.commit([{ collection: "objects", key: `${stem}b`, value: null }]);
  expect((await contents(store, stem)).map(([, text]) => text)).toEqual(["1", "3"]);
  expect((await contents(store, `${stem}ab`)).map(([, text]) => text)).toEqual(["3"]);
});

test("several that find the database empty at once set it up once", async () => {
  const stores = await Promise.all([1, 2, 3].map(() => openPostgresStore(url)));
  await Promise.all(stores.map((store, n) => store.commit([put(`k${n}`, "v")])));
  expect(await contents(stores[0])).toHaveLength(3);
  await Promise.all(stores.map((store) => store.close()));
});

test("a newer format is refused untouched", async () => {
  await (await openPostgresStore(url)).close();
  await query(url, "UPDATE mummer.format SET version = 99");
  await expect(openPostgresStore(url)).rejects.toThrow(/saved by a newer Mummer \(format 99/);
  expect(await query(url, "SELECT version FROM mummer.format")).toEqual([{ version: 99 }]);
});

test("a wrong password is refused without being shown", async () => {
  const wrong = new URL(url);
  wrong.password = "hunter2";
  const error = await openPostgresStore(wrong.href).catch((refusal) => refusal);
  expect(error.message).toMatch(
    /^Cannot use the PostgreSQL database that database_url names \(password authentication/,
  );
  expect(error.message).not.toContain("hunter2");
});
