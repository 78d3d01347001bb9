// Help on commands, on the world's own topics and, for builders, on the SDK.

import { hasRole } from "../../protocol/accounts.ts";
import { explanationOf, fullName, REFERENCE, signatureOf } from "../../sdk/reference.ts";
import { fold } from "../../text/fold.ts";
import { link, plain, stripMarkup } from "../../text/markup.ts";
import type { PluginCommand } from "../../world/blueprint.ts";
import { commandWords } from "../../world/command-words.ts";
import { topicNames, topicText } from "../../world/help-topics.ts";
import { wordsOf } from "../../world/matching.ts";
import type { Command } from "../command.ts";
import type { CommandContext } from "../context.ts";

interface Topic {
  /** In lower case. The first is its title. */
  readonly names: readonly string[];
  /** Markup. */
  readonly text: string;
}

const MOST_LISTED = 40;

/** The headings of staff commands are not in the catalogue. */
const HEADINGS: Partial<Record<Command["group"], string>> = {
  Moving: "manual-moving",
  Things: "manual-things",
  People: "manual-people",
  Account: "manual-account",
};

/** The list holds this command too, so it is asked for only when help is. */
export const helpOn = (allCommands: () => readonly Command[]): Command => ({
  name: "help",
  aliases: ["?"],
  group: "Account",
  run(context, rest): void {
    const words = wordsOf(rest.replace(/\(.*$/s, ""));
    const core = allCommands().filter(({ role = "player" }) => hasRole(context.player.account.role, role));
    const isSearch = words.length > 1 && context.world.text.isWord("words-manual-search", words[0] ?? "");
    if (words.length === 0) context.tell(overview(context, core));
    else if (isSearch) context.tell(search(context, topicsFor(context, core), words.slice(1)));
    else context.tell(explain(context, topicsFor(context, core), words));
  },
});

function isBuilder({ player }: CommandContext): boolean {
  return hasRole(player.account.role, "builder");
}

/** The first is the one to show, which is in the world's language. */
function wordsForCommand({ world }: CommandContext, name: string, aliases: readonly string[] = []): string[] {
  return [...new Set([...commandWords(world.text, name), name, ...aliases])];
}

function commandTopic(context: CommandContext, names: readonly string[], usage: string, help: string): Topic {
  const others = plain(names.slice(1).join(", "));
  const also = others && `\n${context.phrase("manual-also", { words: others })}`;
  return { names, text: `#e${usage}#n\n${help}${also}` };
}

function coreTopic(context: CommandContext, { name, aliases, usage, help }: Command): Topic {
  const names = wordsForCommand(context, name, aliases);
  if (help !== undefined) return commandTopic(context, names, plain(usage ?? name), plain(help));
  const shownUsage = context.world.text.has(`usage-${name}`) ? context.phrase(`usage-${name}`) : (names[0] ?? name);
  return commandTopic(context, names, shownUsage, context.phrase(`help-${name}`));
}

function pluginTopic(context: CommandContext, core: readonly Command[], command: PluginCommand): Topic {
  const { text } = context.world;
  const { verb, aliases, usage, help } = command;
  const replacesCore = core.some(({ name }) => name === verb);
  // The package's entries describe the package's command, which may not be this one.
  const isOwn = replacesCore || help !== "" || usage !== verb;
  const entry = (key: string): string | undefined =>
    text.has(key) && !(isOwn && text.isBuiltIn(key)) ? text.phrase(key) : undefined;
  const names = replacesCore ? [verb, ...aliases] : wordsForCommand(context, verb, aliases);
  const declaredUsage = plain(usage === verb ? (names[0] ?? verb) : usage);
  return commandTopic(context, names, entry(`usage-${verb}`) ?? declaredUsage, entry(`help-${verb}`) ?? plain(help));
}

function topicsFor(context: CommandContext, core: readonly Command[]): Topic[] {
  const { index, text } = context.world;
  const topics = [
    ...core.map((command) => coreTopic(context, command)),
    ...index.commands.map((command) => pluginTopic(context, core, command)),
  ];
  // A page with a command's name, as imported worlds have, would describe some other game's command.
  const taken = new Set(topics.flatMap(({ names }) => names));
  for (const topic of index.topics) {
    const free = topicNames(text, topic).filter((name) => !taken.has(name));
    if (free.length > 0) topics.push({ names: free, text: topicText(text, topic) });
  }
  if (!isBuilder(context)) return topics;
  const functions = REFERENCE.map((entry) => ({
    names: [fullName(entry), fullName(entry).replace(".", ":"), entry.name].map((name) => name.toLowerCase()),
    text: `#e${plain(signatureOf(entry))}#n\n${plain(explanationOf(entry))}`,
  }));
  const overview = grouped(
    context,
    REFERENCE.map((entry) => [entry.heading, fullName(entry)]),
  );
  return [...topics, ...functions, { names: ["sdk"], text: overview.join("\n") }];
}

function explain(context: CommandContext, topics: readonly Topic[], words: readonly string[]): string {
  const wanted = fold(words.join(" "));
  const named = topics.filter(({ names }) => names.some((name) => fold(name) === wanted));
  if (named.length > 0) return named.map(({ text }) => `${text}#n#k`).join("\n\n");
  const begun = topics.find(({ names }) => names.some((name) => fold(name).startsWith(wanted)));
  return begun?.text ?? search(context, topics, words);
}

function search(context: CommandContext, topics: readonly Topic[], words: readonly string[]): string {
  const folded = words.map(fold);
  const found = topics.filter(({ names, text }) => {
    const whole = fold(`${names.join(" ")} ${stripMarkup(text)}`);
    // From the start of a word, so that `move` does not find `remove`.
    const known = [...whole.split(/\s+/), ...whole.split(/[^\p{L}\p{M}\p{N}]+/u)];
    return folded.every((word) => known.some((other) => other.startsWith(word)));
  });
  const titles = [...new Set(found.map(({ names }) => linkTo(names[0] ?? "")))];
  const wanted = plain(words.join(" ").slice(0, 60));
  if (titles.length === 0) throw context.refusal("manual-none", { words: wanted });
  return context.phrase("manual-found", { words: wanted, topics: shortened(context, titles) });
}

function linkTo(topic: string): string {
  return link(`help ${topic}`, topic);
}

function shortened(context: CommandContext, titles: readonly string[]): string {
  const topics = titles.slice(0, MOST_LISTED).join(", ");
  const count = titles.length - MOST_LISTED;
  return count > 0 ? context.phrase("manual-more", { topics, count }) : topics;
}

function grouped(context: CommandContext, entries: readonly (readonly [group: string, name: string])[]): string[] {
  const groups = new Map<string, Set<string>>();
  for (const [group, name] of entries) groups.set(group, (groups.get(group) ?? new Set<string>()).add(linkTo(name)));
  return [...groups].map(([heading, names]) =>
    context.phrase("manual-group", { heading, names: [...names].join(", ") }),
  );
}

function overview(context: CommandContext, core: readonly Command[]): string {
  const { index, text } = context.world;
  const titles = index.topics.map((topic) => linkTo(topicNames(text, topic)[0] ?? ""));
  const wordFor = (name: string): string => wordsForCommand(context, name)[0] ?? name;
  const headingOf = (group: Command["group"]): string => (HEADINGS[group] ? text.phrase(HEADINGS[group]) : group);
  const topics = { heading: text.phrase("manual-topics"), names: shortened(context, titles) };
  return [
    ...grouped(context, [
      ...core.map(({ group, name }) => [headingOf(group), wordFor(name)] as const),
      ...index.commands
        .filter(({ minor }) => !minor)
        .map(({ verb }) => [text.phrase("manual-world"), wordFor(verb)] as const),
    ]),
    ...(titles.length > 0 ? [text.phrase("manual-group", topics)] : []),
    text.phrase("manual-advice") + (isBuilder(context) ? ` For scripts: ${link("help sdk")}.` : ""),
  ].join("\n");
}
