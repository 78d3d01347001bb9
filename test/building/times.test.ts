import { expect, test } from "vitest";
import { leadingSpan, parseSpan, parseTime, pastTime, timeText, trailingTime } from "../../src/commands/times.ts";
import { seededRandom } from "../../src/runtime/seeded-random.ts";

const NOW = Date.UTC(2031, 3, 9, 12);

test.each([
  ["2h", "2031-04-09 10:00:00"],
  [" 1H30M ", "2031-04-09 10:30:00"],
  ["1.5 hours ago", "2031-04-09 10:30:00"],
  ["an hour ago", "2031-04-09 11:00:00"],
  ["3 days", "2031-04-06 12:00:00"],
  ["2031-4-8", "2031-04-08 00:00:00"],
  ['"2031-04-08  9:05"', "2031-04-08 09:05:00"],
  ["2031-04-08T09:05:07Z", "2031-04-08 09:05:07"],
  ["yesterday 18:30 UTC", "2031-04-08 18:30:00"],
  ["11:00", "2031-04-09 11:00:00"],
  ["13:00", "2031-04-08 13:00:00"],
])("%s is %s", (typed, shown) => {
  expect(timeText(pastTime(typed, NOW))).toBe(shown);
});

test.each(["", "2", "h", "2x", "-2h", "2h x", "2031-02-30", "2031-13-01", "2031-04-08 24:00", "9999999999999y"])(
  "%j is no time",
  (typed) => {
    expect(() => pastTime(typed, NOW)).toThrow("not a time");
  },
);

test("the future is refused", () => {
  expect(() => pastTime("2031-04-10", NOW)).toThrow("yet to come");
});

test("a time reads back as it is shown, and a span is the sum of its parts", () => {
  const random = seededRandom(16);
  const below = (end: number) => Math.floor(random() * end);
  for (let round = 0; round < 500; round++) {
    const time = below(4e9) * 1000;
    expect(parseTime(timeText(time), NOW)).toBe(time);
    const [d, h, m] = [below(99), below(99), below(99)];
    expect(parseSpan(`${d}d ${h}h${m}m`)).toBe(((d * 24 + h) * 60 + m) * 60_000);
  }
});

test("a span or time is split from other words", () => {
  expect(leadingSpan("1h 30m 2 insults")).toEqual([5_400_000, "2 insults"]);
  expect(leadingSpan("spam")).toEqual([undefined, "spam"]);
  expect(trailingTime("old well 2031-04-09 18:30")).toEqual(["old well", "2031-04-09 18:30"]);
  expect(trailingTime("2 hours ago")).toEqual(["", "2 hours ago"]);
  expect(trailingTime("rat 2")).toEqual(["rat 2", undefined]);
});
